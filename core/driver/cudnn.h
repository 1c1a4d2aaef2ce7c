#pragma once

#include "core/driver/cudnn_api.h"
#include "core/driver/gpu.h"
#include "core/model/measurement.h"

#include <QVersionNumber>

#include <functional>

namespace gpuvet {

template <class Handle>
using CudnnHandle = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

/// A loaded cuDNN that works on a card's stream.
class Cudnn {
public:
    Cudnn(const QString &path, const Gpu &gpu);
    Cudnn(const Cudnn &) = delete;
    Cudnn &operator=(const Cudnn &) = delete;

    const CudnnApi api;
    const QVersionNumber version;
    [[nodiscard]] cudnnHandle_t handle() const { return handle_.get(); }

private:
    CudnnHandle<cudnnHandle_t> handle_;
};

/// The three tensors of a convolution. The pass decides which one is written.
struct ConvolutionMemory {
    CUdeviceptr input = 0;
    CUdeviceptr filter = 0;
    CUdeviceptr output = 0;
    CUdeviceptr workspace = 0;
    std::size_t workspaceBytes = 0;
};

struct ConvolutionAlgorithm {
    int number = 0;
    cudnnMathType_t math = CUDNN_DEFAULT_MATH;
    double seconds = 0; ///< From cuDNN's search: one run, so only a hint.
    bool deterministic = false;
    QString name;
    bool transforms = false; ///< Winograd or FFT: fewer multiplications, more rounding.
};

/// One pass of one convolution in one layout, as cuDNN describes it.
class CudnnConvolution {
public:
    CudnnConvolution(const Cudnn &cudnn, const ConvolutionRun &run, const ConvolutionMemory &memory);

    /// The algorithms that keep to the run's precision, the fastest first.
    [[nodiscard]] std::vector<ConvolutionAlgorithm> search() const;
    void enqueue(const ConvolutionAlgorithm &algorithm) const;

private:
    [[nodiscard]] cudnnMathType_t wantedMath() const;

    const Cudnn &cudnn_;
    ConvolutionRun run_;
    ConvolutionMemory memory_;
    CudnnHandle<cudnnTensorDescriptor_t> input_;
    CudnnHandle<cudnnFilterDescriptor_t> filter_;
    CudnnHandle<cudnnTensorDescriptor_t> output_;
    CudnnHandle<cudnnConvolutionDescriptor_t> convolution_;
};

} // namespace gpuvet
