#pragma once

#include "kernels/arguments.h"

namespace gpuvet::kernels {

KERNEL tile(Tile arguments) {
    const Word first = blockIndex() * blockSize() + threadIndex();
    const Word stride = blockCount() * blockSize();
    const Word tableStride = stride % arguments.tableWords;
    Word entry = first % arguments.tableWords;
    for (Count word = first; word < arguments.words; word += stride) {
        pointerTo<Word>(arguments.target)[word] = pointerTo<Word>(arguments.table)[entry];
        entry += tableStride;
        if (entry >= arguments.tableWords)
            entry -= arguments.tableWords;
    }
}

} // namespace gpuvet::kernels
