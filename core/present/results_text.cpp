#include "core/present/results_text.h"

#include "core/model/selection.h"
#include "core/model/test_names.h"
#include "core/model/tr.h"
#include "core/present/figures.h"
#include "core/present/summary.h"
#include "core/present/terminal_text.h"

#include <algorithm>

namespace gpuvet {
namespace {

QString remarkOf(const Measurement &measurement) {
    if (measurement.outcome != Outcome::Verified)
        return {};
    if (measurement.expected)
        return (isSlow(measurement) ? Tr::tr("LOW, expected %1") : Tr::tr("expected %1"))
            .arg(expectedText(measurement));
    if (measurement.fitsCache)
        return Tr::tr("from the cache");
    if (!measurement.convolution)
        return {};
    const QString layout = nameOf(measurement.convolution->layout);
    return measurement.convolution->effectiveRate ? Tr::tr("%1, effective rate").arg(layout) : layout;
}

QString tableOf(const std::vector<Measurement> &measurements) {
    QList<QStringList> rows;
    QStringList notes;
    for (const Measurement &measurement : measurements) {
        if (!measurement.detail.isEmpty())
            notes << (measurement.id == ids::notRun ? Tr::tr("%1: %2").arg(figureText(measurement), measurement.detail)
                                                    : Tr::tr("%1: %2").arg(measurement.label, measurement.detail));
        if (measurement.id == ids::notRun)
            continue;
        const bool timed =
            measurement.outcome == Outcome::Verified && measurement.timing && measurement.timing->samples > 1;
        rows << QStringList{measurement.label, figureText(measurement),
                            timed ? timingText(*measurement.timing) : QString(),
                            ceilingText(measurement).section(' ', 0, 0), remarkOf(measurement)};
    }
    for (const Measurement &measurement : measurements) {
        if (measurement.expected)
            notes << Tr::tr("Expected: %1").arg(basisText(*measurement.expected));
    }
    notes.removeDuplicates();
    QString text = textTable(rows, 4, {1, 2, 3});
    for (const QString &note : notes)
        text += wrappedText(note, 6);
    return text;
}

QString testsText(const Card &card, bool colour) {
    QString text;
    for (auto first = card.measurements.begin(); first != card.measurements.end();) {
        const auto last =
            std::find_if(first, card.measurements.end(), [&](auto &other) { return other.test != first->test; });
        QString title = testTitle(first->test);
        if (first->test == Test::Reduce && !card.testRecord.kernelImage.isEmpty())
            title += Tr::tr(" (kernels as %1)").arg(card.testRecord.kernelImage);
        if (first->test == Test::Convolution && card.testRecord.cudnn)
            title += Tr::tr(" (cuDNN %1, %2)").arg(card.testRecord.cudnn->version, card.testRecord.cudnn->path);
        text += "  " + inked(title, Ink::Blue, colour) + '\n' + tableOf({first, last});
        first = last;
    }
    return text;
}

QString verdictsText(const Report &report, bool colour) {
    constexpr std::array inks{Ink::Green, Ink::Yellow, Ink::Red, Ink::Dim};
    QString text;
    for (const Card &card : report.cards) {
        if (card.verdictSummary.isEmpty())
            continue;
        text += inked(verdictTitle(card.verdict).toUpper(), inks.at(static_cast<std::size_t>(card.verdict)), colour) +
                "  " + inked(cardTitle(card), Ink::Bold, colour) + '\n' + wrappedText(card.verdictSummary, 2);
    }
    return text;
}

} // namespace

QString resultsText(const Report &report, bool colour) {
    QStringList parts;
    for (const Card &card : report.cards) {
        if (!card.measurements.empty())
            parts << inked(cardTitle(card), Ink::Bold, colour) + '\n' + testsText(card, colour);
        else if (card.hidden)
            parts << wrappedText(
                Tr::tr("%1 is hidden by CUDA_VISIBLE_DEVICES and was left alone. Name it with --gpu to test it.")
                    .arg(cardTitle(card)));
    }
    if (!report.cpuMeasurements.empty())
        parts << inked(Tr::tr("For scale, the same sum on the host's CPU"), Ink::Bold, colour) + '\n' +
                     tableOf(report.cpuMeasurements);
    if (std::ranges::any_of(report.cards, [](const Card &card) {
            return std::ranges::any_of(card.measurements, [](auto &each) { return each.value.has_value(); });
        }))
        parts << inked(Tr::tr("Columns: rate, median time of one run, share of the hardware's limit."), Ink::Dim,
                       colour) +
                     '\n';
    parts << findingsText(report.findings, colour) << verdictsText(report, colour);
    if (report.cards.empty())
        parts << wrappedText(machineSummary(report));
    parts.removeAll(QString());
    return parts.join('\n');
}

} // namespace gpuvet
