// The software around a framework: CUDA's libraries and compilers, the build that was installed, the CPU, a source
// build.

#include "core/explain/signature.h"
#include "core/model/tr.h"

#include <QRegularExpression>

namespace gpuvet::explaining {
namespace {

#define LIBRARY_NAME                                                                                                                    \
    R"(((?:lib(?:cu(?:da|blas|dnn|fft|rand|solver|sparse|pti|file|tensor|inj)|nv|nccl|npp|torchcuda|c10cuda)[a-z\d]{0,28}? so [\d.]*))" \
    R"(|(?:(?:cu(?:dart|blas|dnn|fft|rand|solver|sparse)|nvcuda|nvrtc)[a-z\d,]{0,24}? dll)))"

void readMissingLibrary(Clue &clue, const Sighting &seen, const Facts &) {
    static const QRegularExpression ofDriver(R"(\A(libcudaso|libnvidia|nvcudadll|libnvcuvid))");
    static const QRegularExpression runtime(R"(\Alibcudartso(\d+(\.\d)?))");
    static const QRegularExpression cudnn(R"(\Alibcudnn[a-z]*so(\d+))");
    clue.library = seen.spelled(0);
    if (seen[0].contains(ofDriver)) {
        clue.suspects = {{"driver-not-loaded", 66}, {"container-no-gpu", 58}};
        clue.detail =
            Tr::tr("%1 comes with the driver, not with the CUDA toolkit.").arg(std::exchange(clue.library, {}));
    } else if (const auto cuda = runtime.match(seen[0]); cuda.hasMatch()) {
        // Every CUDA 11 names its runtime 11.0.
        clue.detail = Tr::tr("The build wants CUDA %1.").arg(cuda.captured(1) == "11.0" ? "11" : cuda.captured(1));
    } else if (const auto dnn = cudnn.match(seen[0]); dnn.hasMatch()) {
        clue.detail = Tr::tr("The build wants cuDNN %1.").arg(dnn.captured(1));
    }
}

/// TensorFlow says this before it has looked everywhere, and may then find the card after all.
void readEarlyComplaint(Clue &clue, const Sighting &, const Facts &facts) {
    if (facts.contains(Fact::CardInUse))
        clue = {{{"none", 0}},
                Tr::tr("TensorFlow said that it found no CUDA driver, and then found the card after all.")};
}

/// Captures the release that was loaded and the one that is wanted, in either order.
template <int loaded>
void readCudnnVersions(Clue &clue, const Sighting &seen, const Facts &) {
    if (!seen[0].isEmpty())
        clue.detail = Tr::tr("It loaded %1 and was built with %2.")
                          .arg(seen[loaded].replace(',', '.'), seen[1 - loaded].replace(',', '.'));
}

void readOutdated(Clue &clue, const Sighting &seen, const Facts &) {
    if (seen[0] == "cudnn")
        clue.suspects = {{"cudnn-version-mismatch", 96}};
    else if (seen[0] == "cuda")
        clue.suspects = {{"cuda-library-conflict", 72}, {"driver-too-old", 60}};
}

/// "torch 2.1.0+cpu" and "torch 1.7.1 CPU" have one key, and only the first names a build.
void readCpuWheel(Clue &clue, const Sighting &seen, const Facts &) {
    if (!seen.quote.contains("+cpu"))
        clue.suspects.clear();
}

void nameInstructions(Clue &clue, const Sighting &seen, const Facts &) {
    clue.detail = Tr::tr("The build needs %1.").arg(seen.spelled(0).toUpper());
}

Signatures cudaLibrarySignatures() {
    const Suspects missing{{"cuda-library-missing", 86}};
    return {
        {"Could not load dynamic library|Could not dlopen library|Couldn't open CUDA library|Could not load library|"
         "Unable to load any of|Could not locate|Unable to load library",
         missing,
         LIBRARY_NAME,
         {},
         readMissingLibrary},
        {"cannot open shared object file|is not found or cannot be loaded",
         missing,
         {},
         LIBRARY_NAME,
         readMissingLibrary},
        {"=> not found", missing, {}, LIBRARY_NAME "(?:09)?", readMissingLibrary},
        {"Cannot dlopen some GPU libraries|Unable to load cuDNN DSO|libNVVM cannot be found|Error loading CUDA "
         "libraries|"
         "Failed to create CUDAExecutionProvider. Require cuDNN|CUDA SETUP: Problem: The main issue seems to be that "
         "the main CUDA runtime library was not detected|"
         "CuPy failed to load|CUDA runtime library not found|not found in the system path [|"
         "Cannot load cudnn shared library|Can not load cudnn|Could not find 'cudart64|Could not find 'cudnn64",
         {{"cuda-library-missing", 82}}},
        {"Unable to load cu",
         {{"cuda-library-missing", 78}, {"cuda-library-conflict", 55}},
         "(?:dnn|sparse|solver|blas|fft|pti|da) is it installed"},
        {"Could not find cuda drivers on your machine",
         {{"cuda-library-missing", 50}, {"driver-not-loaded", 42}},
         {},
         {},
         readEarlyComplaint},
        {"CUDA_HOME environment variable is not set|Failed to import CuPy|CUDA_HOME does not exist|"
         "CUDA Setup failed despite GPU being available",
         {{"cuda-library-missing", 52}}},
        {"DNN library is not found|No DNN in stream executor",
         {{"cudnn-version-mismatch", 55}, {"cuda-library-missing", 50}}},
        {"unable to find an engine to execute this computation",
         {{"cuda-library-conflict", 50}, {"cudnn-version-mismatch", 48}}},
        {"undefined symbol:",
         {{"cuda-library-conflict", 92}},
         R"((?:nvjitlink|nccl|cublas|cudnn|cusparse|cusolver|cupti|nvrtc|cuda|zn\d*cudnn))"},
        {"version libnvJitLink.so|version libcudnn|version libcublas|version libcudart.so|version libcusparse|version "
         "libcusolver|version libcupti",
         {{"cuda-library-conflict", 94}}},
        {"mismatches the version that was used to compile PyTorch|were compiled with different CUDA",
         {{"cuda-library-conflict", 85}}},
        {"Outdated", {{"cuda-library-conflict", 85}}, "(cu[a-z]{2,6}) installation found", {}, readOutdated},
        {"but JAX was built against version",
         {{"cuda-library-conflict", 85}},
         {},
         R"(found (cu[a-z]{2,6}) version \d+)",
         readOutdated},
        {"Loaded runtime CuDNN library",
         {{"cudnn-version-mismatch", 100}},
         R"((?:([\d.]+) (?:compatibility version \d+)? but source was compiled with ([\d.]+))?)",
         {},
         readCudnnVersions<0>},
        {"cuDNN version incompatibility|cuDNN version mismatch",
         {{"cudnn-version-mismatch", 100}},
         R"((?:pytorch was compiled against ([\d,]+) but (?:found runtime version|linked against) ([\d,]+))?)",
         {},
         readCudnnVersions<1>},
        {"CUDNN_STATUS_SUBLIBRARY_VERSION_MISMATCH|CUDNN_STATUS_VERSION_MISMATCH", {{"cudnn-version-mismatch", 92}}},
        {"CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED|Cannot load symbol cudnn",
         {{"cuda-library-missing", 60}, {"cudnn-version-mismatch", 55}}},
    };
}

Signatures toolSignatures() {
    return {
        {"Can't find libdevice directory|libdevice not found at|libdevice is required by this HLO module|Missing "
         "libdevice file|"
         "Unable to find libdevice dir|Couldn't invoke ptxas|Couldn't get ptxas|Failed to launch ptxas|Cannot find "
         "ptxas|"
         "Couldn't find a suitable version of ptxas|No PTX compilation provider is available|Couldn't find ptxas|"
         "Couldn't find a suitable version of nvlink|Couldn't invoke nvlink|ptxas too old|ptxas does not support CC|"
         "Couldn't read CUDA driver version. ptxas",
         {{"libdevice-or-ptxas-missing", 86}}},
        {"Relying on driver to perform ptx compilation|*** WARNING *** You are using ptxas|ptxas returned an error "
         "during compilation",
         {{"libdevice-or-ptxas-missing", 66}}},
        {"Unsupported .version",
         {{"driver-too-old", 66}, {"libdevice-or-ptxas-missing", 62}},
         R"(\d\.\d current version is)"},
        {"Torch not compiled with CUDA enabled|PyTorch is not linked with support for cuda devices|"
         "has no attribute '_cuda_setDevice'|CUDA used to build PyTorch: None|torch.version.cuda: None|"
         "appears to be a GPU, but CUDA is not enabled|Cannot use GPU in CPU-only Caffe|"
         "The library is compiled without CUDA support|was not compiled with CUDA support|is_built_with_cuda(): False|"
         "Built with CUDA: False|'is_cuda_build', False",
         {{"cpu-only-build", 94}}},
        {"CUDA-enabled jaxlib is not installed", {{"cpu-only-build", 79}, {"cuda-library-missing", 35}}},
        {"torch 1|torch 2|torch version: 1|torch version: 2",
         {{"cpu-only-build", 62}},
         R"(\.\d{1,2}\.\d cpu)",
         {},
         readCpuWheel},
        {"Backend 'cuda' is not in the list of known backends|has no attribute 'GpuAllocatorConfig'|"
         "Specified provider 'CUDAExecutionProvider' is not in available|Cannot initialize CUDA without ATen_cuda|"
         "bitsandbytes was compiled without GPU support|Could not find registered platform with name: \"cuda\"",
         {{"cpu-only-build", 64}, {"cuda-library-missing", 35}}},
        {"Cannot assign a device",
         {{"cpu-only-build", 40}, {"cuda-library-missing", 38}, {"devices-hidden", 32}},
         R"(.{0,250}? gpu \d .{0,40}? (?:but available devices are | because no devices matching))"},
        {"was compiled to use",
         {{"cpu-lacks-avx", 100}},
         R"(((?:avx|sse|fma)[a-z\d.]{0,8}?) instructions but these aren)",
         {},
         nameInstructions},
        {"was built using", {{"cpu-lacks-avx", 100}}, R"((avx\d*) instructions)", {}, nameInstructions},
        // A card says the same of a fault in the program's own kernel.
        {"Illegal instruction", {{"cpu-lacks-avx", 79}}, "(?!was encountered|encoding|parameter)", "(?<!cuda error)"},
        {"SIGILL|trap invalid opcode|finished with exit code 132|exited with code 132", {{"cpu-lacks-avx", 79}}},
        {"Invalid path to cuDNN|Cannot find cudnn.h|Could not find any cudnn|Could not find any libcudnn|Cannot find "
         "libcudnn|"
         "does not match TF_CUDNN_VERSION|cudnn.h: No such file|Cannot find cudnn library|Cannot find cuda library "
         "libcudnn|"
         "Could NOT find CUDNN (missing|Cannot find line containing 'define CUDNN_MAJOR'",
         {{"build-cudnn-not-found", 92}}},
        {"env: python", {{"build-python-missing", 90}}, R"([\d.]{0,4} no such file)"},
        {"python: command not found|python2: command not found|python3: command not found|python: not found|python2: "
         "not found|"
         "python: bad interpreter|python2: bad interpreter|Cannot find python in PATH|Invalid python path|"
         "Python Configuration Error: --define PYTHON_BIN_PATH|Python Configuration Error: Problem getting python",
         {{"build-python-missing", 76}}},
    };
}

} // namespace

Signatures librarySignatures() {
    Signatures all = cudaLibrarySignatures();
    const Signatures tools = toolSignatures();
    all.insert(all.end(), tools.begin(), tools.end());
    return all;
}

} // namespace gpuvet::explaining
