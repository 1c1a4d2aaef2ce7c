#pragma once

#include "core/model/plan.h"

#include <deque>

namespace gpuvet {

/// The cuDNN files to try on one card, the best first, and why the others will not do.
class CudnnChoice {
public:
    /// Throws an Error if the plan names a path with no cuDNN.
    CudnnChoice(const Report &report, const Card &card, const TestPlan &plan);

    /// Empty when none is left.
    [[nodiscard]] QString path() const { return candidates_.empty() ? QString() : candidates_.front().path; }
    void reject(const QString &why);
    [[nodiscard]] QString whyNone() const;

private:
    std::deque<CudnnLibrary> candidates_;
    QStringList rejections_;
    int tries_ = 0;
};

} // namespace gpuvet
