#pragma once

#include "app/cli/command.h"

namespace gpuvet::cli {

/// The first is the overview, which has no name.
using Commands = std::vector<Command>;

QString bashCompletion(const Commands &all);
QString zshCompletion(const Commands &all);
QString fishCompletion(const Commands &all);
/// The COMMANDS section of the manual page, in roff.
QString manualSection(const Commands &all);

/// "-o", "--output".
QStringList spellings(const QCommandLineOption &option);

} // namespace gpuvet::cli
