#pragma once

#include "kernels/arguments.h"

namespace gpuvet::kernels {

DEVICE_FUNCTION float warpSum(float value) {
    UNROLL
    for (unsigned laneMask = warpLanes / 2; laneMask > 0; laneMask /= 2)
        value += shuffleXor(value, laneMask);
    return value;
}

// One tile a block and no loop: blocks start in order, so the card reads memory front to back, which is what DRAM
// serves fastest. One atomic add a block ends it, in place of a second pass over partial sums.
KERNEL reduceSum(ReduceSum arguments) {
    BLOCK_SHARED float warpSums[warpLanes];
    const Count vectors = arguments.count / vectorLanes;
    const Count first = static_cast<Count>(blockIndex()) * (blockSize() * ReduceSum::vectorsPerThread) + threadIndex();

    // All loads are issued before any is used.
    Vector<float> loaded[ReduceSum::vectorsPerThread] = {};
    UNROLL
    for (unsigned turn = 0; turn < ReduceSum::vectorsPerThread; ++turn) {
        const Count vector = first + turn * blockSize();
        if (vector < vectors)
            loaded[turn] = loadFloats(arguments.values + vector * vectorBytes);
    }
    float sum = 0;
    if (first < arguments.count % vectorLanes)
        sum = pointerTo<float>(arguments.values)[vectors * vectorLanes + first];
    if (first == 0)
        *pointerTo<float>(arguments.nextSum) = 0;
    UNROLL
    for (const Vector<float> &v : loaded)
        sum += (v.at[0] + v.at[1]) + (v.at[2] + v.at[3]);

    sum = warpSum(sum);
    if (threadIndex() % warpLanes == 0)
        warpSums[threadIndex() / warpLanes] = sum;
    blockBarrier();
    if (threadIndex() >= warpLanes)
        return;
    sum = warpSum(threadIndex() < blockSize() / warpLanes ? warpSums[threadIndex()] : 0);
    if (threadIndex() == 0)
        atomicAddFloat(pointerTo<float>(arguments.sum), sum);
}

} // namespace gpuvet::kernels
