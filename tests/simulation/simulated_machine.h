#pragma once

#include "core/model/report.h"

#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace gpuvet::test {

struct ProgramRun {
    int status = -1; ///< -1 if it crashed or did not end.
    QString out;
    QString err;

    /// Standard output read as a report.
    [[nodiscard]] Report report() const;
};

/// One of tests/machines, with its sysroot and home folder in a temporary folder.
class SimulatedMachine {
public:
    /// `patch` is JSON laid over the machine's file: R"({"cards": {"1": {"faults": {"hang": 1}}}})".
    explicit SimulatedMachine(const QString &name, const QByteArray &patch = "{}");
    SimulatedMachine(const SimulatedMachine &) = delete;
    SimulatedMachine &operator=(const SimulatedMachine &) = delete;
    ~SimulatedMachine();

    /// A path under the sysroot, such as path("/etc").
    [[nodiscard]] QString path(const QString &inside = {}) const { return folder_.path() + inside; }
    [[nodiscard]] QString home() const { return path("/home/user"); }

    /// For any child process. It starts with little more than PATH and HOME; change it freely.
    QProcessEnvironment environment;

    /// `base` with just what makes a program see this machine.
    [[nodiscard]] QProcessEnvironment over(QProcessEnvironment base) const;

    /// Gives this process `environment` until the machine is destroyed, for code that starts workers itself.
    /// The variables of the display and of Qt stay.
    void enter();

    /// Runs the built gpuvet.
    [[nodiscard]] ProgramRun run(const QStringList &arguments, const QByteArray &input = {}) const;
    [[nodiscard]] ProgramRun runProgram(const QString &program, const QStringList &arguments,
                                        const QByteArray &input = {}) const;

    /// What `gpuvet list --json` reports.
    [[nodiscard]] Report report() const;

private:
    QTemporaryDir folder_;
    QMap<QString, QString> variables_;
    std::optional<QProcessEnvironment> outside_;
};

} // namespace gpuvet::test
