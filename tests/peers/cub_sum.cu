#include <cub/device/device_reduce.cuh>

extern "C" int cubSum(void *scratch, size_t scratchBytes, const float *values, float *sum, int length,
                      cudaStream_t stream) {
    return cub::DeviceReduce::Sum(scratch, scratchBytes, values, sum, length, stream);
}
