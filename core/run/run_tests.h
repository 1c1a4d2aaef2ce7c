#pragma once

#include "core/model/plan.h"
#include "core/run/observer.h"

namespace gpuvet {

/// Tests the cards of a probed report and diagnoses it again. The observer sees it after each figure.
/// Throws an Error if the plan cannot be followed; a card's failure is a result, not an error.
void runTests(Report &report, const TestPlan &plan, const Observer &observer);

} // namespace gpuvet
