#include "tests/export/shell.h"

#include "tests/support/expect.h"

#include <QDir>
#include <QProcess>

namespace gpuvet::test {

ShellSession::ShellSession() {
    environment.insert("PATH", qEnvironmentVariable("PATH"));
    environment.insert("HOME", folder_.path());
    environment.insert("LANG", "C.UTF-8");
    environment.insert("TERM", "dumb");
    // Or fish would start to build completions from every manual page.
    QDir(folder_.path()).mkpath(".local/share/fish/generated_completions");
}

QString ShellSession::run(const Shell &shell, Input input, const QString &snippet, const QString &command) {
    QFile::remove(folder_.filePath("result"));
    write("snippet", snippet);
    const QString ending = command + " > result\nexit\n";
    QProcess process;
    process.setWorkingDirectory(folder_.path());
    process.setProcessEnvironment(environment);
    process.setProcessChannelMode(QProcess::MergedChannels);
    if (input == Input::Pasted) {
        // script gives the shell a terminal, which is what changes its rules for '#' and '!'.
        process.start("script", {"--quiet", "--command", shell.command, "/dev/null"});
        process.write((snippet + ending).toUtf8());
    } else {
        write("main", shell.source + " ./snippet\n" + ending);
        process.startCommand(shell.command + " main");
    }
    EXPECT_TRUE(process.waitForFinished(60'000)) << qPrintable(shell.command + ": " + process.errorString());
    transcript_ = QString::fromUtf8(process.readAll());
    QFile result(folder_.filePath("result"));
    EXPECT_TRUE(result.open(QIODevice::ReadOnly)) << qPrintable(transcript_);
    return QString::fromUtf8(result.readAll());
}

QMap<QString, QString> ShellSession::variables(const Shell &shell, Input input, const QString &snippet) {
    QMap<QString, QString> all;
    for (const QString &line : run(shell, input, snippet).split('\n'))
        all[line.section('=', 0, 0)] = line.section('=', 1);
    return all;
}

void ShellSession::write(const QString &name, const QString &text) const {
    QDir(folder_.path()).mkpath(QFileInfo(name).path());
    QFile file(folder_.filePath(name));
    ASSERT_TRUE(file.open(QIODevice::WriteOnly));
    file.write(text.toUtf8());
}

bool ShellSession::has(const QString &name) const {
    return QFile::exists(folder_.filePath(name));
}

} // namespace gpuvet::test
