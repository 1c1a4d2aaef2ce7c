#pragma once

#include <QFont>

namespace gpuvet::picture {

enum class Face { Regular, Semibold, Mono };

/// A built-in font, unhinted so that text takes the same room at any scale.
QFont bundledFont(Face face, int pixelSize);

} // namespace gpuvet::picture
