#pragma once

#include <QProcessEnvironment>
#include <QTemporaryDir>

namespace gpuvet::test {

struct Shell {
    QString target;
    QString command; ///< Starts it without anyone's start-up files.
    QString source = "source";
};

inline const std::vector<Shell> shells{
    {"sh", "bash --norc"},        {"sh", "dash", "."}, {"sh", "zsh -f"}, {"sh", "zsh -f -o extendedglob -o nounset"},
    {"fish", "fish --no-config"}, {"csh", "tcsh -f"}};

enum class Input { Sourced, Pasted };

/// Runs snippets in real shells, in a folder of its own.
class ShellSession {
public:
    ShellSession();

    QProcessEnvironment environment;

    /// Gives the shell the snippet, then the command, and returns what the command printed.
    QString run(const Shell &shell, Input input, const QString &snippet, const QString &command = "/usr/bin/env");
    /// The environment after the snippet.
    QMap<QString, QString> variables(const Shell &shell, Input input, const QString &snippet);

    void write(const QString &name, const QString &text) const;
    [[nodiscard]] bool has(const QString &name) const;
    /// All that the shell printed in the last run.
    [[nodiscard]] const QString &transcript() const { return transcript_; }

private:
    QTemporaryDir folder_;
    QString transcript_;
};

} // namespace gpuvet::test
