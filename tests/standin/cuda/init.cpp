// cuInit, and the variables as driver 580 was seen to read them.

#include "tests/standin/cuda/devices.h"

#include <algorithm>
#include <atomic>
#include <cstdlib>
#include <cstring>
#include <ranges>

#include <dlfcn.h>
#include <strings.h>

#undef cuGetProcAddress

namespace standin::cuda {
namespace {

std::vector<Device> visible;
std::atomic<bool> started = false;

std::vector<Device> allDevices(bool fastestFirst) {
    std::vector<Device> all;
    for (const Card &card : machine().cards) {
        if (!card.served || card.fault("lost") != 0 || card.fault("not_in_cuda") != 0)
            continue;
        if (!card.mig)
            all.push_back({&card});
        else if (!card.mig->empty())
            all.push_back({&card, &card.mig->front()});
    }
    if (fastestFirst)
        std::ranges::stable_sort(all, std::greater(),
                                 [](const Device &device) { return device.card->cores * device.card->clockMhz; });
    return all;
}

std::optional<Device> namedDevice(const std::string &entry, const std::vector<Device> &all) {
    const auto starts = [&](const std::string &uuid) {
        return uuid.starts_with(entry.substr(0, 4)) && strncasecmp(uuid.c_str(), entry.c_str(), entry.size()) == 0;
    };
    std::vector<Device> matches;
    if (entry.starts_with("GPU-") || entry.starts_with("MIG-")) {
        for (const Device &device : all) {
            if (starts(device.card->uuid))
                matches.push_back(device);
            for (std::size_t index = 0; device.card->mig && index < device.card->mig->size(); ++index) {
                if (const MigInstance &instance = (*device.card->mig)[index]; starts(instance.uuid))
                    matches.push_back({device.card, &instance});
            }
        }
        return matches.size() == 1 ? std::optional(matches.front()) : std::nullopt;
    }
    char *end = nullptr;
    const long index = std::strtol(entry.c_str(), &end, 10);
    return end != entry.c_str() && index >= 0 && index < std::ssize(all) ? std::optional(all[index]) : std::nullopt;
}

CUresult chooseDevices(std::vector<Device> &chosen) {
    const char *order = std::getenv("CUDA_DEVICE_ORDER");
    const bool fastestFirst = !order || std::strcmp(order, "FASTEST_FIRST") == 0;
    if (!fastestFirst && std::strcmp(order, "PCI_BUS_ID") != 0)
        return CUDA_ERROR_INVALID_DEVICE;
    const std::vector<Device> all = allDevices(fastestFirst);
    const char *list = std::getenv("CUDA_VISIBLE_DEVICES");
    if (!list)
        chosen = all;
    std::vector<std::pair<Device, bool>> named;
    for (const auto part : std::views::split(std::string_view(list ? list : ""), ',')) {
        const std::string entry(part.begin(), part.end());
        const std::optional<Device> device = namedDevice(entry, all);
        if (!device)
            break;
        // "0,0" is refused, but a UUID followed by its index is not.
        named.emplace_back(*device, entry.starts_with("GPU-"));
        if (std::ranges::count(named, named.back()) > 1)
            return CUDA_ERROR_INVALID_DEVICE;
        if (std::ranges::count(chosen, *device) == 0)
            chosen.push_back(*device);
    }
    return chosen.empty() ? CUDA_ERROR_NO_DEVICE : CUDA_SUCCESS;
}

CUresult start() {
    if (machine().fault("cuda_hang") != 0)
        hang();
    if (machine().fault("cuda_crash") != 0)
        crash();
    if (const double error = machine().fault("cuda_init"); error != 0)
        return static_cast<CUresult>(static_cast<int>(error));
    if (!machine().loaded)
        return CUDA_ERROR_NO_DEVICE;
    if (machine().libraryVersion != machine().driverVersion)
        return CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
    std::vector<Device> chosen;
    if (const CUresult result = chooseDevices(chosen); result != CUDA_SUCCESS)
        return result;
    for (const Device &device : chosen)
        device.card->touch();
    visible = chosen;
    started = true;
    return CUDA_SUCCESS;
}

void *ownSymbol(const std::string &name) {
    Dl_info self{};
    dladdr(reinterpret_cast<void *>(&start), &self);
    return dlsym(dlopen(self.dli_fname, RTLD_NOW | RTLD_NOLOAD), name.c_str());
}

} // namespace

const std::vector<Device> &devices() {
    return visible;
}

CUresult findDevice(CUdevice ordinal, const Device *&device) {
    if (!started)
        return CUDA_ERROR_NOT_INITIALIZED;
    if (ordinal < 0 || ordinal >= std::ssize(visible))
        return CUDA_ERROR_INVALID_DEVICE;
    device = &visible[ordinal];
    device->card->touch();
    return CUDA_SUCCESS;
}

} // namespace standin::cuda

extern "C" {

CUresult cuInit(unsigned /*flags*/) {
    static const CUresult result = standin::cuda::start();
    return result;
}

CUresult cuDriverGetVersion(int *version) {
    *version = standin::machine().cudaVersion;
    return CUDA_SUCCESS;
}

CUresult cuGetProcAddress_v2(const char *symbol, void **function, int cudaVersion, cuuint64_t /*flags*/,
                             CUdriverProcAddressQueryResult *status) {
    const std::string name = symbol;
    const bool hadOneVersion = name == "cuGetProcAddress" && cudaVersion < 12000;
    *function = hadOneVersion ? nullptr : standin::cuda::ownSymbol(name + "_v2");
    if (!*function)
        *function = standin::cuda::ownSymbol(name);
    if (status)
        *status = *function ? CU_GET_PROC_ADDRESS_SUCCESS : CU_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND;
    return *function ? CUDA_SUCCESS : CUDA_ERROR_NOT_FOUND;
}

CUresult cuGetProcAddress(const char *symbol, void **function, int cudaVersion, cuuint64_t flags) {
    return cuGetProcAddress_v2(symbol, function, cudaVersion, flags, nullptr);
}

} // extern "C"
