#include "tests/standin/cuda/devices.h"

#include <cstdio>
#include <cstring>

#include <strings.h>

#undef cuDeviceGetUuid

using namespace standin;
using namespace standin::cuda;

namespace {

void writeUuid(const std::string &text, CUuuid *uuid) {
    std::string digits = text.substr(4);
    std::erase(digits, '-');
    for (std::size_t index = 0; index < sizeof uuid->bytes; ++index)
        uuid->bytes[index] = static_cast<char>(std::stoi(digits.substr(2 * index, 2), nullptr, 16));
}

int addressPart(const Card &card, std::size_t start) {
    return std::stoi(card.pci.substr(start), nullptr, 16);
}

int threadsPerMultiprocessor(const Card &card) {
    const int capability = card.major * 10 + card.minor;
    if (capability == 75)
        return 1024;
    return card.major == 2 || capability == 86 || capability == 89 || card.major == 12 ? 1536 : 2048;
}

/// Attributes that are not listed read 0.
std::map<int, int> attributes(const Device &device) {
    const Card &card = *device.card;
    const int sharedBytes = card.major >= 9 ? 233472 : card.major >= 5 ? 98304 : 49152;
    return {{CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK, 1024},
            {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X, 1024},
            {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y, 1024},
            {CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z, 64},
            {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X, card.major >= 3 ? 2147483647 : 65535},
            {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y, 65535},
            {CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z, 65535},
            {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK, 49152},
            {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_MULTIPROCESSOR, sharedBytes},
            {CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN, card.major >= 7 ? sharedBytes - 1024 : 49152},
            {CU_DEVICE_ATTRIBUTE_TOTAL_CONSTANT_MEMORY, 65536},
            {CU_DEVICE_ATTRIBUTE_WARP_SIZE, 32},
            {CU_DEVICE_ATTRIBUTE_MAX_PITCH, 2147483647},
            {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_BLOCK, 65536},
            {CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR, 65536},
            {CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_MULTIPROCESSOR, threadsPerMultiprocessor(card)},
            {CU_DEVICE_ATTRIBUTE_MAX_BLOCKS_PER_MULTIPROCESSOR, 32},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_WIDTH, 131072},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_WIDTH, 131072},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_HEIGHT, 65536},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH, 16384},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT, 16384},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH, 16384},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_WIDTH, 32768},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS, 2048},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_WIDTH, 32768},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT, 32768},
            {CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS, 2048},
            {CU_DEVICE_ATTRIBUTE_TEXTURE_ALIGNMENT, 512},
            {CU_DEVICE_ATTRIBUTE_SURFACE_ALIGNMENT, 512},
            {CU_DEVICE_ATTRIBUTE_GPU_OVERLAP, 1},
            {CU_DEVICE_ATTRIBUTE_CAN_MAP_HOST_MEMORY, 1},
            {CU_DEVICE_ATTRIBUTE_CONCURRENT_KERNELS, 1},
            {CU_DEVICE_ATTRIBUTE_UNIFIED_ADDRESSING, 1},
            {CU_DEVICE_ATTRIBUTE_MANAGED_MEMORY, card.major >= 3},
            {CU_DEVICE_ATTRIBUTE_COMPUTE_PREEMPTION_SUPPORTED, card.major >= 6},
            {CU_DEVICE_ATTRIBUTE_COOPERATIVE_LAUNCH, card.major >= 6},
            {CU_DEVICE_ATTRIBUTE_ASYNC_ENGINE_COUNT, card.ecc ? 3 : 2},
            {CU_DEVICE_ATTRIBUTE_SINGLE_TO_DOUBLE_PRECISION_PERF_RATIO, card.ecc          ? 2
                                                                        : card.major >= 8 ? 64
                                                                                          : 32},
            {CU_DEVICE_ATTRIBUTE_CLOCK_RATE, card.clockMhz * 1000},
            {CU_DEVICE_ATTRIBUTE_MEMORY_CLOCK_RATE, card.memoryClockMhz * 1000},
            {CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH, device.instance ? card.busBits / 8 : card.busBits},
            {CU_DEVICE_ATTRIBUTE_L2_CACHE_SIZE, device.instance ? card.l2Bytes / 8 : card.l2Bytes},
            {CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT, device.multiprocessors()},
            {CU_DEVICE_ATTRIBUTE_KERNEL_EXEC_TIMEOUT, card.display},
            {CU_DEVICE_ATTRIBUTE_COMPUTE_MODE, card.computeMode},
            {CU_DEVICE_ATTRIBUTE_ECC_ENABLED, card.ecc},
            {CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID, addressPart(card, 0)},
            {CU_DEVICE_ATTRIBUTE_PCI_BUS_ID, addressPart(card, 5)},
            {CU_DEVICE_ATTRIBUTE_PCI_DEVICE_ID, addressPart(card, 8)},
            {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR, card.major},
            {CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR, card.minor}};
}

} // namespace

extern "C" {

CUresult cuDeviceGetCount(int *count) {
    *count = static_cast<int>(devices().size());
    return devices().empty() ? CUDA_ERROR_NOT_INITIALIZED : CUDA_SUCCESS;
}

CUresult cuDeviceGet(CUdevice *device, int ordinal) {
    return withDevice(ordinal, [&](const Device &) { *device = ordinal; });
}

CUresult cuDeviceGetName(char *name, int length, CUdevice ordinal) {
    return withDevice(ordinal, [&](const Device &device) {
        std::snprintf(name, length, "%s", (device.instance ? device.instance->name : device.card->name).c_str());
    });
}

CUresult cuDeviceGetUuid(CUuuid *uuid, CUdevice ordinal) {
    return withDevice(ordinal, [&](const Device &device) { writeUuid(device.card->uuid, uuid); });
}

CUresult cuDeviceGetUuid_v2(CUuuid *uuid, CUdevice ordinal) {
    return withDevice(ordinal, [&](const Device &device) {
        writeUuid(device.instance ? device.instance->uuid : device.card->uuid, uuid);
    });
}

CUresult cuDeviceGetPCIBusId(char *address, int length, CUdevice ordinal) {
    return withDevice(ordinal, [&](const Device &device) {
        const Card &card = *device.card;
        std::snprintf(address, length, "%04X:%02X:%02X.0", addressPart(card, 0), addressPart(card, 5),
                      addressPart(card, 8));
    });
}

CUresult cuDeviceGetByPCIBusId(CUdevice *ordinal, const char *address) {
    for (*ordinal = 0; *ordinal < std::ssize(devices()); ++*ordinal) {
        if (strcasecmp(devices()[*ordinal].card->pci.c_str(), address) == 0)
            return CUDA_SUCCESS;
    }
    return CUDA_ERROR_INVALID_DEVICE;
}

CUresult cuDeviceGetAttribute(int *value, CUdevice_attribute attribute, CUdevice ordinal) {
    const int newestKnown =
        machine().cudaVersion < 11000 ? CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN : 1000;
    if (attribute < 1 || attribute > newestKnown)
        return CUDA_ERROR_INVALID_VALUE;
    return withDevice(ordinal, [&](const Device &device) { *value = attributes(device)[attribute]; });
}

CUresult cuDeviceComputeCapability(int *major, int *minor, CUdevice ordinal) {
    return withDevice(ordinal, [&](const Device &device) {
        *major = device.card->major;
        *minor = device.card->minor;
    });
}

CUresult cuDeviceTotalMem(std::size_t *bytes, CUdevice ordinal) {
    return withDevice(ordinal, [&](const Device &device) { *bytes = device.memoryBytes(); });
}

CUresult cuDeviceCanAccessPeer(int *can, CUdevice from, CUdevice to) {
    const Device *peer = nullptr;
    if (const CUresult result = findDevice(to, peer); result != CUDA_SUCCESS)
        return result;
    return withDevice(from, [&](const Device &device) { *can = canAccessPeer(*device.card, *peer->card); });
}

} // extern "C"
