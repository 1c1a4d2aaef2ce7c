#pragma once

// Saving throws an Error that names the file and the cause, and leaves an earlier file of that name as it was.

#include "core/model/report.h"

#include <QDateTime>

namespace gpuvet {

/// Replaces the file in one step: a reader sees the old bytes or the new, never a part.
void saveFile(const QString &path, const QByteArray &bytes);

/// Saves under a name of its own, which it returns. Any number of machines may write to one folder at once.
QString saveToFolder(const Report &report, const QString &folder);

/// Creates the folder and proves that it can be written, so that a long run does not end in an error.
void prepareFolder(const QString &folder);

/// $XDG_DATA_HOME/gpuvet/history, which only the user may read.
QString historyFolder();
QString saveToHistory(const Report &report);

struct HistoryEntry {
    QString path;
    QDateTime created;
    QString machine;
    std::optional<Level> level;           ///< Absent if no test ran.
    Verdict verdict = Verdict::NotTested; ///< The worst card's.
    bool simulated = false;
};

/// The newest first. It reads only the files' names.
std::vector<HistoryEntry> listHistory();

struct SampleReport {
    QString path; ///< For loadReport.
    QString title;
    QString description;
    bool simulated = true;
};

/// The reports built into the program, for people with no card.
std::vector<SampleReport> sampleReports();

} // namespace gpuvet
