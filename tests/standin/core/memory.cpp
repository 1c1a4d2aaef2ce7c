#include "tests/standin/core/memory.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include <sys/mman.h>

namespace standin {
namespace {

constexpr std::size_t largestRealBytes = 8 << 20;
constexpr std::size_t windowBytes = 256 << 10;

std::map<Address, Allocation, std::greater<>> &allocations() {
    static auto *all = new std::map<Address, Allocation, std::greater<>>;
    return *all;
}

} // namespace

void Allocation::rewrite(Producer beyondWindow) {
    producer = std::move(beyondWindow);
    producedFrom = window;
    table.clear();
    sums.clear();
}

void Allocation::read(std::size_t offset, std::size_t count, void *out) const {
    const std::size_t real = std::min(count, producedFrom - std::min(offset, producedFrom));
    std::memcpy(out, data + offset, real);
    if (real < count && producer)
        producer(offset + real, count - real, static_cast<std::byte *>(out) + real);
}

void Allocation::flipBit(std::size_t offset, int bit) const {
    data[offset + bit / 8] ^= std::byte(1 << bit % 8);
}

Address allocate(const Card &card, std::size_t bytes, long long capacity) {
    if (static_cast<long long>(bytes) > capacity - allocatedBytes(card))
        return 0;
    // Only the window may be touched, so a kernel that strays from it crashes.
    void *data = mmap(nullptr, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    const std::size_t window = bytes <= largestRealBytes ? bytes : windowBytes;
    if (data == MAP_FAILED || mprotect(data, window, PROT_READ | PROT_WRITE) != 0)
        return 0;
    const auto address = reinterpret_cast<Address>(data);
    allocations()[address] = {.card = &card,
                              .data = static_cast<std::byte *>(data),
                              .bytes = bytes,
                              .window = window,
                              .producedFrom = window};
    return address;
}

void release(Address address) {
    const Allocation &allocation = allocationAt(address);
    munmap(allocation.data, allocation.bytes);
    allocations().erase(address);
}

long long allocatedBytes(const Card &card) {
    long long total = 0;
    for (const auto &[address, allocation] : allocations())
        total += allocation.card == &card ? static_cast<long long>(allocation.bytes) : 0;
    return total;
}

Allocation &allocationAt(Address address, std::size_t bytes) {
    const auto found = allocations().lower_bound(address);
    if (found == allocations().end() || address + bytes > found->first + found->second.bytes) {
        std::fputs("stand-in: an access outside every allocation\n", stderr);
        std::abort();
    }
    return found->second;
}

std::size_t offsetIn(const Allocation &allocation, Address address) {
    return address - reinterpret_cast<Address>(allocation.data);
}

} // namespace standin
