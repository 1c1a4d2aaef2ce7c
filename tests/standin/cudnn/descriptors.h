#pragma once

#include <cudnn.h>

/// A tensor or a filter.
struct Shape {
    bool channelsLast = false;
    cudnnDataType_t type = CUDNN_DATA_FLOAT;
    int outer = 0;
    int channels = 0;
    int side = 0;
};

struct cudnnTensorStruct : Shape {};
struct cudnnFilterStruct : Shape {};

struct cudnnConvolutionStruct {
    int padding = 0;
    int stride = 1;
    cudnnMathType_t math = CUDNN_DEFAULT_MATH;
};
