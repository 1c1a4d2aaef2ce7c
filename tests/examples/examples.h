#pragma once

// Made-up reports for the tests of everything that comes after probing.

#include "core/model/report.h"

#include <functional>

namespace gpuvet::test {

/// A machine of healthy, checked twins.
Report checkedMachine(int cards, const QString &name = "node1");

/// A report with a value in every field, at every depth, whichever fields there are. `text` fills each text.
Report everyFieldFilled(const std::function<QString()> &text);

/// Writes the bytes, making the folder if need be, and returns the path.
QString putFile(const QString &path, const QByteArray &bytes);
QByteArray bytesOf(const QString &path);

} // namespace gpuvet::test
