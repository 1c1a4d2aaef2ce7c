#pragma once

#include "tests/simulation/simulated_machine.h"
#include "tests/support/expect.h"

namespace gpuvet::test {

/// What the overview finds, which also tries a context on each card.
inline Report overviewOf(const QString &machine, const QByteArray &patch = "{}", const QString &timeout = "20") {
    return SimulatedMachine(machine, patch).run({"--json", "--timeout", timeout}).report();
}

/// The codes of the errors and warnings, in order, joined by spaces.
inline QString problems(const Report &report) {
    QStringList codes;
    for (const Finding &finding : report.findings) {
        if (finding.severity != Severity::Info)
            codes << finding.code;
    }
    return codes.join(' ');
}

inline Finding findingOf(const Report &report, const QString &code) {
    for (const Finding &finding : report.findings) {
        if (finding.code == code)
            return finding;
    }
    ADD_FAILURE() << "No " << code.toStdString() << " among: " << problems(report).toStdString();
    return {};
}

inline QString commandsOf(const Report &report, const QString &code) {
    return findingOf(report, code).commands.join('\n');
}

} // namespace gpuvet::test
