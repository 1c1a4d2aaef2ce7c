#pragma once

#include <QString>

namespace gpuvet::test {

QString sourcePath(const QString &relative);
QString buildPath(const QString &relative);

} // namespace gpuvet::test
