#include "tests/standin/cuda/host_device.h"

#include <boost/context/fiber.hpp>
#include <boost/context/pooled_fixedsize_stack.hpp>

#include <algorithm>
#include <vector>

namespace gpuvet::kernels {
namespace {

struct Thread {
    boost::context::fiber fiber;
    boost::context::fiber scheduler;
    bool atBarrier = false;
    float offered[2] = {};
    unsigned shuffles = 0;
};
std::vector<Thread> block;

void yield() {
    Thread &self = block[place.thread];
    self.scheduler = std::move(self.scheduler).resume();
}

/// Runs one warp, in step, as far as it can go. Warps thus drift apart as far as barriers allow, and a missing
/// barrier gives a wrong result.
void runWarp(unsigned first) {
    for (bool moved = true; moved;) {
        moved = false;
        for (place.thread = first; place.thread < first + warpLanes; ++place.thread) {
            Thread &thread = block[place.thread];
            if (thread.fiber && !thread.atBarrier) {
                thread.fiber = std::move(thread.fiber).resume();
                moved = true;
            }
        }
    }
}

} // namespace

void runFibers(unsigned blocks, unsigned threads, const std::function<void()> &kernel) {
    boost::context::pooled_fixedsize_stack stacks(16 * 1024 + 64);
    for (place = {0, 0, threads, blocks}; place.block < blocks; ++place.block) {
        block = std::vector<Thread>(threads);
        for (Thread &thread : block) {
            thread.fiber = {std::allocator_arg, stacks, [&](boost::context::fiber &&scheduler) {
                                thread.scheduler = std::move(scheduler);
                                kernel();
                                return std::move(thread.scheduler);
                            }};
        }
        while (std::ranges::any_of(block, [](const Thread &thread) { return static_cast<bool>(thread.fiber); })) {
            for (unsigned first = 0; first < threads; first += warpLanes)
                runWarp(first);
            for (Thread &thread : block)
                thread.atBarrier = false;
        }
    }
}

void blockBarrier() {
    block[place.thread].atBarrier = true;
    yield();
}

float shuffleXor(float value, unsigned laneMask) {
    // Two slots, because a lane offers its next value before the later lanes have taken this one.
    const unsigned slot = block[place.thread].shuffles++ % 2;
    block[place.thread].offered[slot] = value;
    yield();
    return block[place.thread ^ laneMask].offered[slot];
}

} // namespace gpuvet::kernels
