#pragma once

#include "core/model/measurement.h"

namespace gpuvet {

enum class Framework { TensorFlow, PyTorch, Jax };
constexpr auto enumNames(Framework) {
    return std::array{"tensorflow", "pytorch", "jax"};
}

enum class Support { Works, WillNotWork, Unknown };
constexpr auto enumNames(Support) {
    return std::array{"works", "will-not-work", "unknown"};
}

/// One cell of the grid of cards by frameworks.
struct CardSupport {
    QString card;
    Support support = Support::Unknown;
    QString code; ///< The finding that stands in the way.
    QString reason;
    bool tried = false; ///< Seen by running the framework, not predicted from its files.
    GPUVET_FIELDS(card, support, code, reason, tried)
};

struct FrameworkInstall {
    Framework framework = Framework::TensorFlow;
    QString version;
    QString cudaVersion;
    QString cudnnVersion;
    QStringList architectures; ///< "sm_86" is machine code, "compute_90" is PTX.
    std::vector<CardSupport> cards;
    GPUVET_FIELDS(framework, version, cudaVersion, cudnnVersion, architectures, cards)
};

struct PythonEnvironment {
    QString folder;
    QString interpreter;
    QString pythonVersion;
    QString kind; ///< "system", "conda", "venv", "pyenv" or "uv".
    bool active = false;
    std::vector<FrameworkInstall> frameworks;
    GPUVET_FIELDS(folder, interpreter, pythonVersion, kind, active, frameworks)
};

/// The newest build of a framework that can use a card on this driver.
struct InstallAdvice {
    QString card;
    Framework framework = Framework::TensorFlow;
    QString summary;
    QStringList commands;
    GPUVET_FIELDS(card, framework, summary, commands)
};

struct CudaToolkit {
    QString folder;
    QString version;
    GPUVET_FIELDS(folder, version)
};

struct Software {
    std::vector<CudaToolkit> toolkits;        ///< The one in use first.
    std::vector<CudnnLibrary> cudnnLibraries; ///< The likeliest to be wanted first.
    bool environmentsSearched = false;
    std::vector<PythonEnvironment> environments;
    std::vector<InstallAdvice> advice;
    GPUVET_FIELDS(toolkits, cudnnLibraries, environmentsSearched, environments, advice)
};

} // namespace gpuvet
