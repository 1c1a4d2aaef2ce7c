#include "core/diagnose/diagnose.h"

#include "core/diagnose/frameworks/framework_rules.h"
#include "core/diagnose/machine/machine_rules.h"
#include "core/diagnose/recommend.h"
#include "core/diagnose/verdict.h"

#include <algorithm>

namespace gpuvet {

void diagnose(Report &report) {
    report.findings = machineFindings(report);
    judgeFrameworks(report);
    judgeCards(report);
    std::stable_sort(report.findings.begin(), report.findings.end(),
                     [](const Finding &a, const Finding &b) { return a.severity < b.severity; });
    report.recommendation = recommendCard(report);
}

} // namespace gpuvet
