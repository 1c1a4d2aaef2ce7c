#pragma once

// The device's primitives as inline PTX, which serves nvcc and a clang that has none of CUDA's headers.

#ifndef __NVCC__
#include <__clang_cuda_builtin_vars.h>
#define __global__ __attribute__((global))
#define __device__ __attribute__((device))
#define __shared__ __attribute__((shared))
#endif

#define KERNEL extern "C" __global__ void
#define DEVICE_FUNCTION __device__ inline __attribute__((always_inline))
#define BLOCK_SHARED __shared__
#define UNROLL _Pragma("unroll")

#include "kernels/arguments.h"

namespace gpuvet::kernels {

DEVICE_FUNCTION unsigned threadIndex() {
    return threadIdx.x;
}
DEVICE_FUNCTION unsigned blockIndex() {
    return blockIdx.x;
}
DEVICE_FUNCTION unsigned blockSize() {
    return blockDim.x;
}
DEVICE_FUNCTION unsigned blockCount() {
    return gridDim.x;
}

// Not __syncthreads(): clang 14 moves shared-memory loads above it.
DEVICE_FUNCTION void blockBarrier() {
    asm volatile("bar.sync 0;" ::: "memory");
}

DEVICE_FUNCTION float shuffleXor(float value, unsigned laneMask) {
    float other;
    asm volatile("shfl.sync.bfly.b32 %0, %1, %2, 31, 0xffffffff;" : "=f"(other) : "f"(value), "r"(laneMask));
    return other;
}

// Streaming accesses: the data is used once and should not push anything else out of the cache.
DEVICE_FUNCTION Vector<float> loadFloats(Address address) {
    Vector<float> v;
    asm volatile("ld.global.cs.v4.f32 {%0, %1, %2, %3}, [%4];"
                 : "=f"(v.at[0]), "=f"(v.at[1]), "=f"(v.at[2]), "=f"(v.at[3])
                 : "l"(address));
    return v;
}

DEVICE_FUNCTION Vector<Word> loadWords(Address address) {
    Vector<Word> v;
    asm volatile("ld.global.cs.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(v.at[0]), "=r"(v.at[1]), "=r"(v.at[2]), "=r"(v.at[3])
                 : "l"(address));
    return v;
}

DEVICE_FUNCTION void storeWords(Address address, Vector<Word> v) {
    asm volatile("st.global.cs.v4.u32 [%0], {%1, %2, %3, %4};" ::"l"(address), "r"(v.at[0]), "r"(v.at[1]), "r"(v.at[2]),
                 "r"(v.at[3])
                 : "memory");
}

DEVICE_FUNCTION void atomicAddFloat(float *target, float value) {
    asm volatile("red.global.add.f32 [%0], %1;" ::"l"(target), "f"(value) : "memory");
}

/// Returns the value before.
DEVICE_FUNCTION Word atomicIncrement(Word *target) {
    Word before;
    asm volatile("atom.global.add.u32 %0, [%1], 1;" : "=r"(before) : "l"(target) : "memory");
    return before;
}

DEVICE_FUNCTION void atomicSetBits(Word *target, Word bits) {
    asm volatile("red.global.or.b32 [%0], %1;" ::"l"(target), "r"(bits) : "memory");
}

} // namespace gpuvet::kernels
