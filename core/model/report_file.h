#pragma once

#include "core/model/report.h"

namespace gpuvet {

QByteArray reportToJson(const Report &report);

/// Both throw an Error that names the cause.
Report reportFromJson(const QByteArray &bytes);
Report loadReport(const QString &path);

} // namespace gpuvet
