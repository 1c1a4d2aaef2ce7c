#pragma once

#include "core/model/report.h"

namespace gpuvet {

/// The state of the machine in one sentence, from the findings and, after a run, the verdicts.
QString machineSummary(const Report &report);

/// Whether CUDA lists the card in the user's environment, and nothing is known to stop work on it.
bool isUsable(const Card &card);

/// A few words: "ready", "in use", "hidden", "no driver", "not answering".
QString cardState(const Card &card);

/// The sentence that every view and export of a simulated report shows; empty for a live one.
QString simulatedNotice(const Report &report);

/// "Error", "Warning" or "Note".
QString severityName(Severity severity);

/// "1 card", "2 cards".
QString cardCount(qsizetype count);

} // namespace gpuvet
