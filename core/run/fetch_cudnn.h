#pragma once

#include "core/run/observer.h"

namespace gpuvet {

/// One cuDNN, with the cuBLAS and NVRTC that it loads.
struct CudnnDownload {
    QStringList requirements; ///< For pip. The first is cuDNN's.
    QString folder;
    QStringList cards;        ///< The titles of the cards that it serves.
    QString reason;           ///< A sentence: why this release.
    qint64 downloadBytes = 0; ///< Roughly, as is the next.
    qint64 installedBytes = 0;
};

struct CudnnFetch {
    std::vector<CudnnDownload> downloads; ///< Never empty. Old and new cards may each need their own.
    QStringList leftOut;                  ///< For each card that no wheel suits, why, and what else to do.
};

/// What to fetch for these cards (PCI addresses; none means every card). It uses no network and changes nothing.
/// Throws an Error if no wheel suits any of them.
CudnnFetch planCudnnFetch(const Report &report, const QStringList &cards);

/// What will be fetched, how large it is and where it goes, as plain text to show before asking for consent.
QString consentText(const CudnnFetch &fetch);

/// Fetches through pip into the folder that findCudnnLibraries searches, and returns one library a download: fewer if
/// it was cancelled. It blocks for minutes, and reports only progress. A failure throws an Error that names the cause.
/// However it ends, each cuDNN is installed whole or not at all, and an earlier copy stays until its successor is
/// whole.
std::vector<CudnnLibrary> fetchCudnn(const CudnnFetch &fetch, const Observer &observer);

} // namespace gpuvet
