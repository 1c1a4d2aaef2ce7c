#pragma once

// A card's memory. A small allocation is real. Of a large one only a window at its start is real, and kernels run
// on that; the rest is worked out when it is read. An 80 GB card therefore costs megabytes.

#include "tests/standin/core/machine.h"

#include <cstddef>
#include <functional>

namespace standin {

using Address = unsigned long long;
using Producer = std::function<void(std::size_t offset, std::size_t bytes, std::byte *out)>;

struct Allocation {
    const Card *card = nullptr;
    std::byte *data = nullptr;
    std::size_t bytes = 0;
    std::size_t window = 0;
    Producer producer; ///< Gives the bytes from `producedFrom` on.
    std::size_t producedFrom = 0;
    std::vector<float> table;      ///< What was tiled over it, if anything.
    std::map<Address, float> sums; ///< By length: a timing loop repeats one sum thousands of times.
    int writes = 0;

    /// Notes new contents beyond the window.
    void rewrite(Producer beyondWindow);
    void read(std::size_t offset, std::size_t count, void *out) const;
    void flipBit(std::size_t offset, int bit) const;
};

/// Zero if the card has no room.
Address allocate(const Card &card, std::size_t bytes, long long capacity);
void release(Address address);
long long allocatedBytes(const Card &card);

/// The allocation that holds all of the range. Aborts without one: a real card would fault.
Allocation &allocationAt(Address address, std::size_t bytes = 1);
std::size_t offsetIn(const Allocation &allocation, Address address);

} // namespace standin
