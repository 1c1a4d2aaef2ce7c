// Runs a command on a simulated machine, in the caller's own environment.

#include "core/model/error.h"
#include "tests/simulation/simulated_machine.h"

#include <QCoreApplication>

#include <csignal>
#include <cstdio>

int main(int argc, char **argv) {
    const QCoreApplication application(argc, argv);
    const QStringList words = QCoreApplication::arguments();
    const qsizetype separator = words.indexOf("--");
    if (separator < 2 || separator > 3 || separator + 1 == words.size()) {
        std::fputs("Usage: simulate MACHINE [JSON-PATCH] -- COMMAND...\n", stderr);
        return 2;
    }
    try {
        const gpuvet::test::SimulatedMachine machine(words[1], separator == 3 ? words[2].toUtf8() : "{}");
        std::signal(SIGINT, [](int) {}); // Ctrl-C is the command's; the sysroot must outlive it and then go.
        QProcess process;
        process.setProcessEnvironment(machine.over(QProcessEnvironment::systemEnvironment()));
        process.setProcessChannelMode(QProcess::ForwardedChannels);
        process.setInputChannelMode(QProcess::ForwardedInputChannel);
        process.start(words[separator + 1], words.mid(separator + 2));
        if (!process.waitForFinished(-1))
            throw gpuvet::Error(words[separator + 1] + ": " + process.errorString());
        return process.exitStatus() == QProcess::NormalExit ? process.exitCode() : 128 + process.exitCode();
    } catch (const gpuvet::Error &error) {
        std::fprintf(stderr, "simulate: %s\n", error.what());
        return 2;
    }
}
