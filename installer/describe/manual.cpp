#include "installer/describe/describe.h"

namespace gpuvet::cli {
namespace {

QString roff(const QString &text) {
    return "\\&" + text.simplified().replace('\\', "\\e").replace('-', "\\-").replace('\'', "\\(aq");
}

} // namespace

QString manualSection(const Commands &all) {
    QString text;
    for (const Command &command : all) {
        const QString usage = (QStringList{"gpuvet", command.name} + command.operands).join(' ');
        text += QString(".SS %1\n%2\n").arg(roff(usage), roff(command.summary + ' ' + command.details));
        for (const QCommandLineOption &option : command.options) {
            // What every command takes is told once.
            if (!command.name.isEmpty() && QStringList{"help", "version"}.contains(option.names().last()))
                continue;
            const QString value = option.valueName().isEmpty() ? QString() : " \\fI" + option.valueName() + "\\fR";
            text += QString(".TP\n\\fB%1\\fR%2\n%3\n")
                        .arg(roff(spellings(option).join(", ")), value, roff(option.description()));
        }
    }
    return text;
}

} // namespace gpuvet::cli
