#pragma once

#include <QString>

#include <compare>
#include <optional>

namespace gpuvet {

struct ComputeCapability {
    int major = 0;
    int minor = 0;

    /// Reads "8.6".
    static std::optional<ComputeCapability> parse(const QString &text);
    [[nodiscard]] QString toString() const;

    auto operator<=>(const ComputeCapability &) const = default; // NOLINT(modernize-use-nullptr)
};

} // namespace gpuvet
