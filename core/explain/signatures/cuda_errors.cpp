// CUDA's errors, by text, name or number, and what frameworks say when they find no card or no memory.

#include "core/explain/signature.h"
#include "core/model/tr.h"

#include <algorithm>

namespace gpuvet::explaining {
namespace {

struct CudaError {
    QList<int> numbers; ///< Those under 100 are also from the runtime of CUDA 10.0 and older.
    const char *phrases;
    Suspects suspects;
};

const std::vector<CudaError> &cudaErrors() {
    static const std::vector<CudaError> all{
        {{2},
         "CUDA out of memory|CUDA_ERROR_OUT_OF_MEMORY|cudaErrorMemoryAllocation|CUDA failed with error out of memory|"
         "cudaMalloc failed: out of memory|Cuda failure 'out of memory'|Cuda failure 2 'out of memory'|"
         "Cuda Runtime (out of memory|Out of memory while trying to allocate|RESOURCE_EXHAUSTED: Out of memory|"
         "RESOURCE_EXHAUSTED: Failed to allocate|(2 vs. 0) out of memory|Out of memory error on GPU|"
         "OutOfMemoryError: out of memory to allocate|cuMemAlloc failed: out of memory|GPUassert: out of memory|CUDA "
         "OOM|"
         "OutOfMemoryError: Out of memory allocating|CUDA runtime implicit initialization on GPU:0 failed. Status: out "
         "of memory",
         {{"out-of-memory", 88}}},
        {{34},
         "CUDA driver is a stub library|CUDA_ERROR_STUB_LIBRARY",
         {{"cuda-library-conflict", 70}, {"container-no-gpu", 45}, {"driver-not-loaded", 40}}},
        {{35},
         "driver version is insufficient for CUDA runtime|cudaErrorInsufficientDriver",
         {{"driver-too-old", 78}, {"driver-not-loaded", 35}, {"container-no-gpu", 30}}},
        {{36},
         "API call is not supported in the installed CUDA driver|cudaErrorCallRequiresNewerDriver",
         {{"driver-too-old", 85}}},
        {{46},
         "busy or unavailable|CUDA_ERROR_DEVICE_UNAVAILABLE|cudaErrorDevicesUnavailable|exclusive-thread device "
         "already in use|"
         "CUDA_ERROR_CONTEXT_ALREADY_IN_USE|device already in use by another",
         {{"device-busy", 82}}},
        {{38, 100},
         "no CUDA-capable device|CUDA_ERROR_NO_DEVICE|No CUDA GPUs are available|No visible GPU devices",
         {{"devices-hidden", 62}, {"container-no-gpu", 48}, {"driver-not-loaded", 46}}},
        {{10, 101},
         "invalid device ordinal|AssertionError: Invalid device id|device >= 0 && device < num_gpus|"
         "'visible_device_list' listed an invalid|but torch.cuda.device_count() is",
         {{"devices-hidden", 60}, {"device-order-mismatch", 25}}},
        {{214}, "cudaErrorECCUncorrectable", {{"ecc-errors", 98}}},
        {{222}, "compiled with an unsupported toolchain|UNSUPPORTED_PTX_VERSION", {{"driver-too-old", 90}}},
        {{303},
         "CUDA_ERROR_SHARED_OBJECT_INIT_FAILED|failed call to cuInit: CUresult(-1)",
         {{"driver-not-loaded", 60}, {"container-no-gpu", 52}}},
        {{802}, "system not yet initialized|CUDA_ERROR_SYSTEM_NOT_READY", {{"fabric-manager-missing", 95}}},
        {{803},
         "unsupported display driver / cuda driver combination|SYSTEM_DRIVER_MISMATCH",
         {{"driver-library-mismatch", 92}}},
        {{804},
         "forward compatibility was attempted on non supported HW|COMPAT_NOT_SUPPORTED_ON_DEVICE",
         {{"driver-library-mismatch", 79}, {"driver-too-old", 50}}},
        {{30, 999},
         "CUDA unknown error|CUDA_ERROR_UNKNOWN|CUDA failed with error unknown error|failed to initialize CUDA: "
         "unknown error",
         {{"uvm-broken", 68}, {"gpu-fell-off-bus", 35}, {"driver-not-loaded", 28}}},
    };
    return all;
}

void readNumber(Clue &clue, const Sighting &seen, const Facts &) {
    const auto error =
        std::ranges::find_if(cudaErrors(), [&](auto &each) { return each.numbers.contains(seen[0].toInt()); });
    if (error != cudaErrors().end())
        clue.suspects = error->suspects;
}

/// Only the numbers in the table match, so that any other stays an unknown error.
QByteArray knownNumber() {
    QByteArrayList numbers;
    for (const CudaError &error : cudaErrors()) {
        for (const int number : error.numbers)
            numbers << QByteArray::number(number);
    }
    return R"((?<![\d.]) ()" + numbers.join('|') + R"() (?![\d.]))";
}

void readFailedContext(Clue &clue, const Sighting &seen, const Facts &) {
    if (seen[0] == "0")
        return;
    clue.suspects = {{"unusable-second-gpu", 78}, {"device-busy", 45}};
    clue.detail = Tr::tr("CUDA could not start on its device %1.").arg(seen[0]);
}

void readOldDriver(Clue &clue, const Sighting &seen, const Facts &) {
    if (const int level = seen[0].toInt(); level >= 1000)
        clue.detail = Tr::tr("It serves CUDA up to %1.%2.").arg(level / 1000).arg(level % 1000 / 10);
}

/// A card that the framework went on to use cannot be missing.
void unlessCardInUse(Clue &clue, const Sighting &, const Facts &facts) {
    if (facts.contains(Fact::CardInUse))
        clue.suspects.clear();
}

Signatures frameworkSignatures() {
    return {
        {"CUDA runtime error|CUDA error|Cuda failure|cudaGetDeviceCount returned|cudaGetDeviceProperties returned|"
         "cuInit returned|cuInit failed|cuInit: UNKNOWN ERROR|cuInit: INTERNAL: CUDA error: Failed call to cuInit: "
         "UNKNOWN ERROR|"
         "cuInit(0) failed: Unknown CUDA error|cuInit err|cuInit(0) returned|cuInit(0) failed|cuInit() failed "
         "with|cuInit(): error|failed to initialize CUDA|cudaSetDevice returned|"
         "cuda driver library init failure|cuda driver library failed to get device context|cudart init failure|might "
         "have already set an error? Error|cudaGetDeviceCount() "
         "failed with error",
         {},
         "(?:code|status)?" + knownNumber(),
         {},
         readNumber},
        {"Call to cuInit results in", {}, {}, knownNumber(), readNumber},
        {"driver on your system is too old",
         {{"driver-too-old", 100}},
         R"((?:found version (\d{4,5}))?)",
         {},
         readOldDriver},
        {"Driver does not support the required nvenc API|Your NVIDIA driver is too old|NVIDIA driver is too old",
         {{"driver-too-old", 90}}},
        {"Possibly insufficient driver version", {{"driver-too-old", 58}}},
        {"undefined symbol: cu",
         {{"driver-too-old", 66}, {"cuda-library-conflict", 50}},
         "ctx|device|module|launch|tensormap|getproc|library|mem|stream|graph|green|func|kernel"},
        {"CUDA_VISIBLE_DEVICES", {{"devices-hidden", 66}}, "(?:is)? (?:set to)? (?:empty | no dev files | invalid)"},
        {"CUDA driver initialization failed",
         {{"uvm-broken", 55}, {"driver-library-mismatch", 50}, {"driver-not-loaded", 45}}},
        {"CUDA_VISIBLE_DEVICES is set to an empty string|this hides all GPUs from CUDA", {{"devices-hidden", 100}}},
        {"Invalid CUDA '--device|Invalid CUDA 'device=", {{"devices-hidden", 45}, {"cpu-only-build", 44}}},
        {"torch.cuda.is_available() is False|Torch is not able to use GPU|No GPU/TPU found|Num GPUs Available: 0|"
         "No supported gpu backend found|no platforms that are instances of gpu are present|"
         "but CUDA is not available|CUDA unavailable, invalid device|no GPUs found|No CUDA runtime is found|"
         "No GPU found by Tensorflow|GPU device not found|Is CUDA available: False|Can't initialize NVML",
         {{"cpu-only-build", 40}, {"driver-not-loaded", 36}, {"devices-hidden", 32}, {"container-no-gpu", 30}},
         {},
         {},
         unlessCardInUse},
        {"Invalid device ordinal value", {{"unusable-second-gpu", 90}}, R"(\d+ valid range is)"},
        {"failed initializing StreamExecutor for CUDA device ordinal",
         {{"device-busy", 70}, {"unusable-second-gpu", 45}},
         R"((\d+) .{0,70}? cuda error invalid device)",
         {},
         readFailedContext},
        {"make sure to set CUDA_DEVICE_ORDER=PCI_BUS_ID|Detected different devices in the system",
         {{"device-order-mismatch", 80}}},
        {"OOM when allocating tensor", {{"out-of-memory", 88}}, "(?!.{0,140} by allocator (?:mkl)? cpu)"},
        {"_bfc) ran out of memory trying to allocate",
         {{"out-of-memory", 88}},
         "(?!.{0,50}? the caller indicates that this is not a failure)"},
        {"NV_ERR_NO_MEMORY|Dst tensor is not initialized|failed to allocate memory [Op|ResourceExhaustedError: failed "
         "to allocate|"
         "No available memory for the cache blocks|is less than desired GPU memory utilization|unable to allocate CUDA",
         {{"out-of-memory", 74}}},
        {"Unable to find a valid cuDNN algorithm", {{"out-of-memory", 60}, {"cudnn-version-mismatch", 35}}},
        {"Could not create cudnn handle|failed to create cublas handle|cannot create cudnn handle",
         {{"cudnn-init-memory", 72}, {"cudnn-version-mismatch", 40}}},
        {"Failed to get convolution algorithm|DNN library initialization failed|Fail to find the dnn implementation|"
         "cuDNN error: CUDNN_STATUS_NOT_INITIALIZED|cuDNN error: CUDNN_STATUS_INTERNAL_ERROR|CUDNN_STATUS_ALLOC_FAILED",
         {{"cudnn-init-memory", 56}, {"cudnn-version-mismatch", 50}}},
        {"Blas GEMM launch failed|Blas xGEMM launch failed|Blas SGEMM launch failed|using StreamExecutor without BLAS "
         "support",
         {{"cudnn-init-memory", 52}, {"gpu-too-new", 35}}},
        {"CUBLAS_STATUS_ALLOC_FAILED when calling|CUBLAS_STATUS_NOT_INITIALIZED when calling",
         {{"out-of-memory", 55}, {"cuda-library-conflict", 35}}},
    };
}

/// Other programs put CUDA's words in their own sentences. These weigh little, so a known message comes first.
Signatures paraphraseSignatures() {
    const char *afterCuda = "(?:cuda|cuinit|gpu|cudnn|cublas|nccl|vram) [a-z\\d,.]{0,30}";
    const Suspects noCard{
        {"driver-not-loaded", 38}, {"devices-hidden", 36}, {"container-no-gpu", 34}, {"cpu-only-build", 30}};
    return {
        {"unknown error",
         {{"uvm-broken", 50}, {"gpu-fell-off-bus", 30}},
         "(?!\\d)|999",
         "(?:cuda|cuinit|init gpu) [a-z\\d]{0,24}"},
        {"out of memory", {{"out-of-memory", 70}}, "(?!trying to allocate)", afterCuda},
        {"out of GPU memory|out of device memory|not enough GPU memory|insufficient GPU memory|not enough free GPU "
         "memory|"
         "GPU memory is not enough|failed to allocate device memory|failed to allocate GPU memory",
         {{"out-of-memory", 70}}},
        {"update your NVIDIA driver|upgrade your NVIDIA driver|update your GPU driver|requires a newer NVIDIA driver|"
         "insufficient CUDA driver|CUDA driver is too old|CUDA driver version is too old|NVIDIA driver version is too "
         "old|"
         "minimum required Nvidia driver",
         {{"driver-too-old", 60}}},
        {"not compiled with CUDA|not compiled with GPU|not built with CUDA support|not built with GPU support|compiled "
         "without CUDA|"
         "built without CUDA|built without GPU support|without CUDA support|while you are using paddlepaddle cpu "
         "version|"
         "Compile with USE_CUDA=1",
         {{"cpu-only-build", 66}}},
        {"Device id must be less than GPU count|exceeds the number of visible|but your machine only has|Invalid GPU id|"
         "is not a valid CUDA device",
         {{"devices-hidden", 55}}},
        {"no CUDA devices found|no CUDA device found|no CUDA devices detected|no usable GPU found|no compatible GPUs "
         "were discovered|"
         "No GPU devices found|no NVIDIA GPU detected|No NVIDIA GPUs found",
         noCard,
         {},
         {},
         unlessCardInUse},
        {"compute mode is set to exclusive|in exclusive process mode|Compute Mode: Prohibited|device is running in "
         "<Compute Mode Prohibited>",
         {{"device-busy", 66}}},
    };
}

} // namespace

Signatures cudaErrorSignatures() {
    Signatures all = frameworkSignatures();
    std::ranges::move(paraphraseSignatures(), std::back_inserter(all));
    for (const CudaError &error : cudaErrors())
        all.push_back({error.phrases, error.suspects});
    return all;
}

} // namespace gpuvet::explaining
