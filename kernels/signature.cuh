#pragma once

#include "kernels/arguments.h"

namespace gpuvet::kernels {

KERNEL signature(Signature arguments) {
    const Word thread = blockIndex() * blockSize() + threadIndex();
    // Each step is one-to-one, so a change to any one word always changes the end.
    Word folded = 0;
    for (Count vector = thread; vector < arguments.vectors; vector += blockCount() * blockSize()) {
        const Vector<Word> words = loadWords(arguments.data + vector * vectorBytes);
        UNROLL
        for (const Word word : words.at)
            folded = (folded << 5 | folded >> 27) * 0x9e3779b1U + word;
    }
    Word &recorded = pointerTo<Word>(arguments.signatures)[thread];
    if (arguments.mismatches == 0)
        recorded = folded;
    else if (recorded != folded)
        atomicIncrement(pointerTo<Word>(arguments.mismatches));
}

} // namespace gpuvet::kernels
