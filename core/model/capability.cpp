#include "core/model/capability.h"

#include <QVersionNumber>

namespace gpuvet {

std::optional<ComputeCapability> ComputeCapability::parse(const QString &text) {
    const auto version = QVersionNumber::fromString(text);
    if (version.segmentCount() != 2 || version.toString() != text || version.majorVersion() > 99 ||
        version.minorVersion() > 9)
        return std::nullopt;
    return ComputeCapability{version.majorVersion(), version.minorVersion()};
}

QString ComputeCapability::toString() const {
    return QString("%1.%2").arg(major).arg(minor);
}

} // namespace gpuvet
