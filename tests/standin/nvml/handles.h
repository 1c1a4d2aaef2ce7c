#pragma once

#include "tests/standin/core/machine.h"

#define NVML_NO_UNVERSIONED_FUNC_DEFS
#include <nvml.h>

#include <type_traits>

struct nvmlDevice_st {
    const standin::Card *card = nullptr;
    const standin::MigInstance *instance = nullptr;
};

namespace standin::nvml {

nvmlDevice_t handleOf(const Card &card, const MigInstance *instance = nullptr);

/// Touches the handle's card, and returns the error that any call about it gives.
nvmlReturn_t reach(nvmlDevice_t device);

/// Runs `answer(card)`, which may return a status, if the card can be reached.
template <class Answer>
nvmlReturn_t withCard(nvmlDevice_t device, const Answer &answer) {
    if (const nvmlReturn_t result = reach(device); result != NVML_SUCCESS)
        return result;
    if constexpr (std::is_void_v<decltype(answer(*device->card))>) {
        answer(*device->card);
        return NVML_SUCCESS;
    } else {
        return answer(*device->card);
    }
}

/// An empty text is "not supported".
nvmlReturn_t writeText(const std::string &text, char *buffer, unsigned length);

/// Driver 384's structure ends before the long form of the address.
void writePciInfo(const std::string &address, unsigned deviceId, nvmlPciInfo_t *info, bool longForm);

} // namespace standin::nvml
