#pragma once

#include <QString>

namespace gpuvet {

/// The text as one word of a POSIX shell, quoted only where that is needed.
QString shellWord(const QString &text);

/// The text on one line, with each control character or direction override replaced, so that it cannot drive a
/// terminal or end a comment.
QString inertLine(const QString &text);

/// "79.6 GiB", "512 KiB".
QString formatBytes(qint64 bytes);

/// "1,000,000".
QString formatCount(qint64 count);

/// At least three significant digits and no exponent: "3178", "54.5", "0.412".
QString formatFigure(double value);

} // namespace gpuvet
