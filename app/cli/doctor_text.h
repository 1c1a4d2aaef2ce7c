#pragma once

#include "core/model/report.h"

namespace gpuvet::cli {

/// The grid of cards by frameworks, the findings, and what to install.
QString doctorText(const Report &report, bool colour);

} // namespace gpuvet::cli
