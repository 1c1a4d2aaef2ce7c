#pragma once

#include "core/model/report.h"

#include <functional>
#include <stop_token>

namespace gpuvet {

/// Follows a long, blocking operation. The callbacks run on the operation's thread.
struct Observer {
    std::function<void(const Report &)> updated = [](const Report &) {};
    /// What is going on, and the share of the work that is done, from 0 to 1.
    std::function<void(const QString &, double)> progress = [](const QString &, double) {};
    /// Ends the operation within a second; what it has learnt so far is kept.
    std::stop_token stop;
};

} // namespace gpuvet
