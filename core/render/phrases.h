#pragma once

// Words and cells that the report card, the comparison and the fleet share.

#include "core/model/report.h"
#include "core/render/document.h"

namespace gpuvet {

doc::Tone toneOf(Verdict verdict);
doc::Cell verdictCell(Verdict verdict);
doc::Cell supportCell(Support support);

/// A finding in short: a few lines of evidence, and no command that had to be cut.
doc::Callout calloutOf(const Finding &finding, const QString &concerns);

/// The text on one line, cut to a length with an ellipsis.
QString clipped(const QString &text, qsizetype length);

/// The parts that are not empty, joined.
QString joined(QStringList parts, const QString &separator = ", ");

/// The different versions among toolkits or libraries.
QString versionsOf(const auto &installs) {
    QStringList versions;
    for (const auto &install : installs)
        versions << (install.version.isEmpty() ? "?" : install.version);
    versions.removeDuplicates();
    return versions.join(", ");
}

/// "2027-01-02 06:45 UTC"
QString timeText(const QString &created);

/// "Quick check, 4.8 s"; "No tests run" without a run.
QString runText(const Report &report);

/// "Reduce-sum: 1,000,000 values"
QString figureTitle(Test test, const QString &label);

/// It gave a wrong answer, or broke off.
bool wentWrong(Outcome outcome);

/// How many times as good `value` is as `reference`; for a time, less is better.
double timesAsGood(double value, double reference, Unit unit);

/// "GPU 0", or the PCI address of a card that nvidia-smi gives no index.
QString cardLabel(const Card &card);

} // namespace gpuvet
