#pragma once

#include "core/model/report.h"

namespace gpuvet {

/// What `gpuvet bench` and `gpuvet check` print: each tested card's figures and verdict, then the findings.
QString resultsText(const Report &report, bool colour);

/// A suite for each card and a case for each measurement, with one more for the verdict.
QByteArray junitXml(const Report &report);

} // namespace gpuvet
