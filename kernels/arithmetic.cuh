#pragma once

#include "kernels/arguments.h"

namespace gpuvet::kernels {

template <class Real>
DEVICE_FUNCTION void writeOrbit(Arithmetic<Real> arguments) {
    pointerTo<Real>(arguments.results)[blockIndex() * blockSize() + threadIndex()] =
        chaoticOrbit<Real>(threadIndex() % warpLanes, arguments.rounds);
}

KERNEL arithmeticFp32(Arithmetic<float> arguments) {
    writeOrbit(arguments);
}

KERNEL arithmeticFp64(Arithmetic<double> arguments) {
    writeOrbit(arguments);
}

} // namespace gpuvet::kernels
