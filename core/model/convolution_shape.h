#pragma once

#include "core/model/measurement.h"

namespace gpuvet {

int padding(const ConvolutionShape &shape);
int outputSize(const ConvolutionShape &shape);

/// The operations of one pass done directly, a multiply-add counted as two.
double flopsOf(const ConvolutionShape &shape);

/// Reads "n64 c128 h28 k128 r3 s1", with spaces or commas, in any order. The stride may be left out.
/// Throws an Error that names what is wrong.
ConvolutionShape parseShape(const QString &text);

/// Throws an Error unless cuDNN can describe the shape.
void requireValid(const ConvolutionShape &shape);

} // namespace gpuvet
