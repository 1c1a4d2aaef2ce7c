// What changes while a card works. Each call gives one of the card's "readings".

#include "tests/standin/nvml/handles.h"

using namespace standin;
using namespace standin::nvml;

namespace {

constexpr double milliwatts = 1000;

template <class Value>
nvmlReturn_t give(nvmlDevice_t device, const char *name, Value *value, double scale = 1) {
    return withCard(device, [&](const Card &card) {
        const std::optional<double> reading = card.reading(name);
        if (!reading)
            return NVML_ERROR_NOT_SUPPORTED;
        *value = static_cast<Value>(static_cast<unsigned long long>(*reading * scale));
        return NVML_SUCCESS;
    });
}

} // namespace

nvmlReturn_t nvmlDeviceGetTemperature(nvmlDevice_t device, nvmlTemperatureSensors_t /*sensor*/, unsigned *celsius) {
    return give(device, "temperature", celsius);
}

nvmlReturn_t nvmlDeviceGetTemperatureThreshold(nvmlDevice_t device, nvmlTemperatureThresholds_t type,
                                               unsigned *celsius) {
    return give(device, type == NVML_TEMPERATURE_THRESHOLD_SHUTDOWN ? "shutdown_temperature" : "slowdown_temperature",
                celsius);
}

nvmlReturn_t nvmlDeviceGetPowerUsage(nvmlDevice_t device, unsigned *power) {
    return give(device, "power_watts", power, milliwatts);
}

nvmlReturn_t nvmlDeviceGetEnforcedPowerLimit(nvmlDevice_t device, unsigned *limit) {
    return give(device, "power_limit_watts", limit, milliwatts);
}

nvmlReturn_t nvmlDeviceGetPowerManagementDefaultLimit(nvmlDevice_t device, unsigned *limit) {
    return give(device, "default_power_limit_watts", limit, milliwatts);
}

nvmlReturn_t nvmlDeviceGetFanSpeed(nvmlDevice_t device, unsigned *percent) {
    return give(device, "fan", percent);
}

nvmlReturn_t nvmlDeviceGetUtilizationRates(nvmlDevice_t device, nvmlUtilization_t *rates) {
    rates->memory = 0;
    return give(device, "utilization", &rates->gpu);
}

nvmlReturn_t nvmlDeviceGetClockInfo(nvmlDevice_t device, nvmlClockType_t type, unsigned *mhz) {
    return give(device, type == NVML_CLOCK_MEM ? "memory_clock_mhz" : "clock_mhz", mhz);
}

nvmlReturn_t nvmlDeviceGetCurrentClocksThrottleReasons(nvmlDevice_t device, unsigned long long *reasons) {
    return give(device, "throttle_reasons", reasons);
}

nvmlReturn_t nvmlDeviceGetTotalEccErrors(nvmlDevice_t device, nvmlMemoryErrorType_t type,
                                         nvmlEccCounterType_t /*counter*/, unsigned long long *count) {
    return give(device, type == NVML_MEMORY_ERROR_TYPE_CORRECTED ? "corrected_ecc" : "uncorrected_ecc", count);
}

nvmlReturn_t nvmlDeviceGetRemappedRows(nvmlDevice_t device, unsigned *corrected, unsigned *uncorrected,
                                       unsigned *pending, unsigned *failed) {
    *corrected = *pending = *failed = 0;
    give(device, "repair_pending", pending);
    give(device, "remapping_failed", failed);
    return give(device, "remapped_rows", uncorrected);
}

nvmlReturn_t nvmlDeviceGetRetiredPagesPendingStatus(nvmlDevice_t device, nvmlEnableState_t *pending) {
    return give(device, "retirement_pending", pending);
}

nvmlReturn_t nvmlDeviceGetPcieReplayCounter(nvmlDevice_t device, unsigned *count) {
    return give(device, "pcie_replays", count);
}

nvmlReturn_t nvmlDeviceGetCurrPcieLinkGeneration(nvmlDevice_t device, unsigned *generation) {
    return give(device, "link_generation", generation);
}

nvmlReturn_t nvmlDeviceGetCurrPcieLinkWidth(nvmlDevice_t device, unsigned *width) {
    return give(device, "link_width", width);
}

nvmlReturn_t nvmlDeviceGetMaxPcieLinkGeneration(nvmlDevice_t device, unsigned *generation) {
    return give(device, "best_link_generation", generation);
}

nvmlReturn_t nvmlDeviceGetGpuMaxPcieLinkGeneration(nvmlDevice_t device, unsigned *generation) {
    return give(device, "card_link_generation", generation);
}

nvmlReturn_t nvmlDeviceGetMaxPcieLinkWidth(nvmlDevice_t device, unsigned *width) {
    return give(device, "card_link_width", width);
}
