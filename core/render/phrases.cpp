#include "core/render/phrases.h"

#include "core/model/text.h"
#include "core/model/tr.h"
#include "core/present/figures.h"
#include "core/present/summary.h"

#include <QDateTime>

namespace gpuvet {

using doc::Tone;

Tone toneOf(Verdict verdict) {
    return std::array{Tone::Good, Tone::Warning, Tone::Bad, Tone::Muted}.at(static_cast<std::size_t>(verdict));
}

doc::Cell verdictCell(Verdict verdict) {
    // The worst sorts first.
    const double rank = std::array{3, 1, 0, 2}.at(static_cast<std::size_t>(verdict));
    return {.text = verdictTitle(verdict), .tone = toneOf(verdict), .number = rank};
}

doc::Cell supportCell(Support support) {
    const std::array<doc::Cell, 3> cells{{{.text = Tr::tr("Works"), .tone = Tone::Good},
                                          {.text = Tr::tr("Will not work"), .tone = Tone::Bad},
                                          {.text = Tr::tr("Unknown"), .tone = Tone::Muted}}};
    return cells.at(static_cast<std::size_t>(support));
}

doc::Callout calloutOf(const Finding &finding, const QString &concerns) {
    constexpr qsizetype mostEvidence = 3;
    constexpr qsizetype mostCommands = 8;
    constexpr qsizetype longestCommand = 600;
    doc::Callout callout{
        .tone = std::array{Tone::Bad, Tone::Warning, Tone::Info}.at(static_cast<std::size_t>(finding.severity)),
        .label = severityName(finding.severity),
        .title = clipped(finding.summary, 500),
        .reference = clipped(joined({concerns, finding.code}, " · "), 100),
        .advice = finding.fix.isEmpty() ? QString() : Tr::tr("Fix: %1").arg(clipped(finding.fix, 700))};
    for (const QString &line : finding.evidence.mid(0, mostEvidence))
        callout.evidence << clipped(line, 300);
    // Part of a recipe could do harm.
    if (finding.commands.size() <= mostCommands &&
        std::ranges::all_of(finding.commands, [](const QString &line) { return line.size() <= longestCommand; }))
        callout.commands = finding.commands;
    else
        callout.advice = joined({callout.advice, Tr::tr("The commands are in the report's JSON.")}, " ");
    return callout;
}

QString clipped(const QString &text, qsizetype length) {
    if (text.size() <= length)
        return inertLine(text);
    return inertLine(text.left(length - (text[length - 2].isHighSurrogate() ? 2 : 1))) + "…";
}

QString joined(QStringList parts, const QString &separator) {
    parts.removeAll(QString());
    return parts.join(separator);
}

QString timeText(const QString &created) {
    const QDateTime time = QDateTime::fromString(created, Qt::ISODate);
    return time.isValid() ? QLocale::c().toString(time.toUTC(), "yyyy-MM-dd HH:mm 'UTC'") : Tr::tr("date unknown");
}

QString runText(const Report &report) {
    if (!report.run)
        return Tr::tr("No tests run");
    const std::array levels{Tr::tr("Benchmark"), Tr::tr("Quick check"), Tr::tr("Standard check"), Tr::tr("Burn-in")};
    const double seconds = report.run->seconds.value_or(0);
    QString length = Tr::tr("unfinished");
    if (report.run->seconds)
        length = seconds < 120 ? Tr::tr("%1 s").arg(seconds, 0, 'f', 1) : Tr::tr("%1 min").arg(seconds / 60, 0, 'g', 4);
    return joined({levels.at(static_cast<std::size_t>(report.run->level)), length,
                   report.run->cancelled ? Tr::tr("cancelled") : QString()});
}

QString figureTitle(Test test, const QString &label) {
    return joined({testTitle(test), clipped(label, 70)}, ": ");
}

bool wentWrong(Outcome outcome) {
    return outcome == Outcome::WrongResult || outcome == Outcome::Failed;
}

double timesAsGood(double value, double reference, Unit unit) {
    return unit == Unit::Microseconds ? reference / value : value / reference;
}

QString cardLabel(const Card &card) {
    return card.smiIndex ? Tr::tr("GPU %1").arg(*card.smiIndex) : clipped(card.pciBusId, 20);
}

} // namespace gpuvet
