#pragma once

// Work runs at once on the host, and a clock moves on by the time that a healthy card of this kind would take.

#include "tests/standin/core/machine.h"

#include <functional>

namespace standin {

struct Work {
    std::string kind;      ///< "reduceSum", "convolution", "to-card": what faults are aimed at.
    std::string arguments; ///< A graph runs equal work once.
    double seconds = 0;
    std::function<void()> run;
};
using Graph = std::vector<Work>;

/// Runs the work on the current card, or adds it to the graph being captured. Returns CUDA's status.
int submit(const Work &work);
int submit(const Graph &graph);
void beginCapture();
Graph endCapture();

/// The card's clock, in seconds.
double cardTime();
/// Sleeps until the host's clock has caught up with the card's. Returns CUDA's status.
int waitUntil(double time);

double memorySeconds(const Card &card, double bytes, double efficiency);
double arithmeticSeconds(const Card &card, double flops, double timesFp32Peak);

/// The share of a healthy card's pace that this fault leaves.
double speedOf(const Card &card, const char *fault = "speed");

} // namespace standin
