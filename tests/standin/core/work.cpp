#include "tests/standin/core/work.h"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

namespace standin {
namespace {

constexpr int unknownError = 999;
constexpr double launchSeconds = 1.3e-6;

std::optional<Graph> captured;
double now = 0;
int stickyError = 0;

double hostTime() {
    static const auto start = std::chrono::steady_clock::now();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

void strikeIfFaulty(const Card &card, const std::string &kind) {
    if (card.fault("hang_in_" + kind) != 0)
        hang();
    if (card.fault("crash_in_" + kind) != 0)
        crash();
    if (card.fault("error_in_" + kind) != 0)
        stickyError = static_cast<int>(card.fault("error_in_" + kind));
    if (card.fault("lost_in_" + kind) != 0) {
        const_cast<Card &>(card).faults["lost"] = 1;
        stickyError = unknownError;
    }
}

} // namespace

double speedOf(const Card &card, const char *fault) {
    return card.fault(fault) != 0 ? card.fault(fault) : 1;
}

int submit(const Work &work) {
    if (!captured)
        return submit(Graph{work});
    captured->push_back(work);
    return 0;
}

int submit(const Graph &graph) {
    static std::once_flag loaded;
    std::call_once(loaded, setUnderLoad, true);
    std::set<std::string> done;
    for (const Work &work : graph) {
        if (done.insert(work.kind + work.arguments).second) {
            strikeIfFaulty(*currentCard(), work.kind);
            if (stickyError != 0)
                return stickyError;
            work.run();
        }
        now += std::max(work.seconds, launchSeconds);
    }
    return 0;
}

void beginCapture() {
    captured.emplace();
}

Graph endCapture() {
    return std::exchange(captured, std::nullopt).value();
}

double cardTime() {
    return now;
}

int waitUntil(double time) {
    // Time that the card stood idle, or that the host spent imitating it, is not made up for.
    static double lag = 0;
    lag = std::max(lag, hostTime() - time);
    std::this_thread::sleep_for(std::chrono::duration<double>(time + lag - hostTime()));
    return stickyError;
}

double memorySeconds(const Card &card, double bytes, double efficiency) {
    return bytes / (2e6 * card.memoryClockMhz * card.busBits / 8 * efficiency * speedOf(card));
}

double arithmeticSeconds(const Card &card, double flops, double timesFp32Peak) {
    return flops / (2e6 * card.clockMhz * card.cores * timesFp32Peak * speedOf(card) * speedOf(card, "compute_speed"));
}

} // namespace standin
