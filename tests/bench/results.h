#pragma once

#include "tests/simulation/simulated_machine.h"
#include "tests/support/expect.h"

#include <algorithm>

namespace gpuvet::test {

/// What a `bench` or `check` with --json gave.
struct Results {
    int status;
    Report report;

    Results(const SimulatedMachine &machine, const QStringList &arguments)
        : Results(machine.run(arguments + QStringList{"--json"})) {}
    explicit Results(const ProgramRun &run) : status(run.status), report(run.report()) {}

    [[nodiscard]] const Card &card(std::size_t index = 0) const { return report.cards.at(index); }

    /// Throws, which fails the test, if the card has no such measurement.
    [[nodiscard]] const Measurement &measurement(Test test, const QString &id, std::size_t index = 0) const {
        for (const Measurement &each : card(index).measurements) {
            if (each.test == test && each.id == id)
                return each;
        }
        throw Error("no measurement " + nameOf(test) + '/' + id);
    }

    /// The codes of the card's errors and warnings.
    [[nodiscard]] QString problems(std::size_t index = 0) const {
        QStringList codes;
        for (const Finding &finding : report.findings) {
            if (finding.card == card(index).pciBusId && finding.severity != Severity::Info)
                codes << finding.code;
        }
        return codes.join(' ');
    }

    [[nodiscard]] bool allVerified(std::size_t index = 0) const {
        const auto &all = card(index).measurements;
        return !all.empty() && std::ranges::count(all, Outcome::Verified, &Measurement::outcome) == std::ssize(all);
    }
};

/// A patch for a machine's first card.
inline QByteArray firstCard(const QByteArray &members) {
    return R"({"cards": {"0": {)" + members + "}}}";
}

} // namespace gpuvet::test
