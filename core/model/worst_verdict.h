#pragma once

#include "core/model/report.h"

#include <algorithm>

namespace gpuvet {

/// Fail, else Warn, else Pass if any card passed, else NotTested.
inline Verdict worstVerdict(const Report &report) {
    for (const Verdict verdict : {Verdict::Fail, Verdict::Warn, Verdict::Pass}) {
        if (std::any_of(report.cards.begin(), report.cards.end(), [&](auto &card) { return card.verdict == verdict; }))
            return verdict;
    }
    return Verdict::NotTested;
}

} // namespace gpuvet
