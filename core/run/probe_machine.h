#pragma once

#include "core/model/plan.h"
#include "core/run/observer.h"

namespace gpuvet {

struct ProbeOptions {
    /// Also start a CUDA context on each visible, idle card, which finds one that is listed but unusable.
    bool tryContexts = false;
    /// Also read the Python environments and their frameworks.
    bool frameworks = false;
    /// An interpreter or environment to read in place of those that are found.
    QString python;
    double timeoutSeconds = defaultTimeoutSeconds;
};

/// Asks /sys, NVML and CUDA, and returns the diagnosed report. The observer sees it after each source.
Report probeMachine(const ProbeOptions &options, const Observer &observer);

} // namespace gpuvet
