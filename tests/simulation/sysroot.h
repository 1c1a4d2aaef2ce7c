#pragma once

#include <QJsonObject>

namespace gpuvet::test {

/// Writes a file, and the folders on the way to it. Throws an Error if it cannot.
void writeFile(const QString &path, const QByteArray &contents);

/// Where under a sysroot its driver libraries are.
inline constexpr auto driverFolder = "/usr/lib/x86_64-linux-gnu";

/// Writes what Linux and the driver would show of a described machine.
void writeSysroot(const QString &root, const QJsonObject &machine);

} // namespace gpuvet::test
