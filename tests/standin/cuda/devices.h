#pragma once

#include "tests/standin/core/machine.h"

#include <cuda.h>

namespace standin::cuda {

/// What CUDA numbers: a card, or one MIG instance of it.
struct Device {
    const Card *card = nullptr;
    const MigInstance *instance = nullptr;

    [[nodiscard]] int multiprocessors() const { return instance ? instance->multiprocessors : card->multiprocessors; }
    [[nodiscard]] long long memoryBytes() const { return instance ? instance->memoryBytes : card->memoryBytes; }
    bool operator==(const Device &) const = default;
};

/// The visible devices in CUDA's order. Empty until cuInit has succeeded.
const std::vector<Device> &devices();

/// Finds a device and touches its card. Returns the driver's error for a wrong ordinal or a missing cuInit.
CUresult findDevice(CUdevice ordinal, const Device *&device);

/// Runs `answer(device)` if the ordinal is right.
template <class Answer>
CUresult withDevice(CUdevice ordinal, const Answer &answer) {
    const Device *device = nullptr;
    const CUresult result = findDevice(ordinal, device);
    if (result == CUDA_SUCCESS)
        answer(*device);
    return result;
}

/// A device has one context, which stands for its primary one and any other. Null for a null context.
const Device *deviceOf(CUcontext context);

/// The device of this thread's current context; null without one.
const Device *currentDevice();

} // namespace standin::cuda
