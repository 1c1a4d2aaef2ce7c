#pragma once

#include "core/bench/load.h"
#include "core/bench/session.h"

namespace gpuvet {

/// FP32 multiply-adds on every lane of the card.
std::unique_ptr<Load> makeArithmeticLoad(const Session &session);

} // namespace gpuvet
