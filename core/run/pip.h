#pragma once

#include "core/run/observer.h"

namespace gpuvet {

/// The first python3 on PATH that has pip. Throws an Error that says how to get one.
QString pythonWithPip();

struct PipJob {
    QString python;
    QStringList requirements;
    QString target;  ///< Gets the wheels' files.
    QString scratch; ///< Holds the downloads meanwhile, and must hold `target`.
    /// Called a few times a second, on the calling thread, with the bytes under `scratch`.
    std::function<void(qint64)> grown;
};

/// Unpacks just these wheels, runs none of their code, and touches no Python environment. The user's pip settings, such
/// as an index or a proxy, apply. False if it was stopped. A failure throws an Error that names the cause.
bool unpackWheels(const PipJob &job, const std::stop_token &stop);

} // namespace gpuvet
