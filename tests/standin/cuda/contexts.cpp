#include "tests/standin/cuda/devices.h"

#include <algorithm>

#undef cuDevicePrimaryCtxRelease
#undef cuDevicePrimaryCtxSetFlags

namespace standin::cuda {
namespace {

CUcontext contextOf(const Device *device) {
    return reinterpret_cast<CUcontext>(const_cast<Device *>(device));
}

CUresult refusal(const Card &card) {
    const bool taken = std::ranges::count(card.processes, false, &Process::graphics) > 0;
    if (card.computeMode == CU_COMPUTEMODE_PROHIBITED || (card.computeMode != CU_COMPUTEMODE_DEFAULT && taken))
        return CUDA_ERROR_DEVICE_UNAVAILABLE;
    if (card.fault("context_hang") != 0)
        hang();
    if (card.fault("context_crash") != 0)
        crash();
    return static_cast<CUresult>(static_cast<int>(card.fault("context")));
}

CUresult accept(CUdevice ordinal) {
    return withDevice(ordinal, [](const Device &) {});
}

} // namespace

const Device *deviceOf(CUcontext context) {
    return reinterpret_cast<const Device *>(context);
}

const Device *currentDevice() {
    const auto found = std::ranges::find(devices(), currentCard(), &Device::card);
    return found == devices().end() ? nullptr : &*found;
}

} // namespace standin::cuda

using namespace standin::cuda;

extern "C" {

CUresult cuDevicePrimaryCtxRetain(CUcontext *context, CUdevice ordinal) {
    const Device *device = nullptr;
    CUresult result = findDevice(ordinal, device);
    if (result == CUDA_SUCCESS)
        result = refusal(*device->card);
    if (result == CUDA_SUCCESS)
        *context = contextOf(device);
    return result;
}

CUresult cuDevicePrimaryCtxRelease(CUdevice ordinal) {
    return accept(ordinal);
}

CUresult cuDevicePrimaryCtxRelease_v2(CUdevice ordinal) {
    return accept(ordinal);
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice ordinal, unsigned /*flags*/) {
    return accept(ordinal);
}

CUresult cuDevicePrimaryCtxSetFlags_v2(CUdevice ordinal, unsigned /*flags*/) {
    return accept(ordinal);
}

CUresult cuDevicePrimaryCtxGetState(CUdevice ordinal, unsigned *flags, int *active) {
    *flags = 0;
    *active = 0;
    return accept(ordinal);
}

CUresult cuCtxSetCurrent(CUcontext context) {
    standin::setCurrentCard(context ? deviceOf(context)->card : nullptr);
    return CUDA_SUCCESS;
}

CUresult cuCtxGetCurrent(CUcontext *context) {
    *context = contextOf(currentDevice());
    return CUDA_SUCCESS;
}

CUresult cuCtxGetDevice(CUdevice *ordinal) {
    if (!currentDevice())
        return CUDA_ERROR_INVALID_CONTEXT;
    *ordinal = static_cast<CUdevice>(currentDevice() - devices().data());
    return CUDA_SUCCESS;
}

} // extern "C"
