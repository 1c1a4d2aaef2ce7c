#include "tests/examples/examples.h"

#include "core/model/json.h"

#include <QDir>

namespace gpuvet::test {
namespace {

Measurement figure(Test test, const QString &id, const QString &label, double value, double ceiling, Unit unit) {
    return {.test = test,
            .id = id,
            .label = label,
            .outcome = Outcome::Verified,
            .headline = true,
            .value = value,
            .unit = unit,
            .timing = Timing{0.001, 0.002, 20},
            .ceiling = ceiling,
            .expected = ExpectedRange{0.75 * ceiling, ceiling}};
}

Card checkedCard(int index) {
    Card card{.name = "Tesla T4",
              .uuid = QString("GPU-%1-1111-2222-3333-444455556666").arg(0xa0000000U + index, 8, 16),
              .pciBusId = QString::asprintf("0000:%02x:00.0", index + 1),
              .serial = QString::number(1324000111000LL + index),
              .architecture = "Turing",
              .computeCapability = ComputeCapability{7, 5},
              .smiIndex = index,
              .cudaIndex = index,
              .kernelDriver = "nvidia",
              .cuda = {Answer::Answered},
              .multiprocessors = 40,
              .memoryBytes = 15LL << 30,
              .verdict = Verdict::Pass};
    card.measurements = {figure(Test::Reduce, "headline", "large", 300, 320, Unit::GigabytesPerSecond),
                         figure(Test::Arithmetic, "fp32", "FP32", 7.5, 8.1, Unit::TeraflopsPerSecond)};
    return card;
}

template <class T>
void fill(T &value, const std::function<QString()> &text) {
    if constexpr (std::is_same_v<T, QString>) {
        value = text();
    } else if constexpr (Record<T>) {
        forEachField(value, [&](const QString &, auto &field) { fill(field, text); });
    } else if constexpr (Optional<T>) {
        fill(value.emplace(), text);
    } else if constexpr (Sequence<T>) {
        fill(value.emplace_back(), text);
        fill(value.emplace_back(), text);
    } else if constexpr (Dictionary<T>) {
        fill(value[text()], text);
    } else if constexpr (std::is_arithmetic_v<T>) {
        value = 1;
    }
}

} // namespace

Report checkedMachine(int cards, const QString &name) {
    Report report{.gpuvetVersion = "1.2.3",
                  .created = "2026-03-04T05:06:07Z",
                  .host = {.name = name, .os = "Ubuntu 24.04 LTS", .kernel = "6.8.0"},
                  .driver = {.version = "580.95.05", .cudaVersion = "13.0", .cuda = {Answer::Answered}},
                  .run = TestRun{Level::Quick, 4.5}};
    for (int index = 0; index < cards; ++index)
        report.cards.push_back(checkedCard(index));
    for (const Card &from : report.cards) {
        for (const Card &to : report.cards) {
            if (&from != &to)
                report.links.push_back({.from = from.pciBusId, .to = to.pciBusId, .kind = "PHB", .peerAccess = true});
        }
    }
    return report;
}

Report everyFieldFilled(const std::function<QString()> &text) {
    Report report;
    fill(report, text);
    // Joined up as a real report is, so that every part of a page is drawn.
    report.cards[1].pciBusId += "2";
    report.cards[1].smiIndex.reset();
    report.cards[1].verdict = Verdict::NotTested;
    for (std::size_t index = 0; index < 2; ++index) {
        Card &card = report.cards[index];
        card.measurements[0].outcome = Outcome::Verified;
        card.measurements[1].test = Test::Convolution;
        report.links[index].from = card.pciBusId;
        report.links[1 - index].to = card.pciBusId;
        report.findings[index].severity = Severity::Error;
        report.software.environments[0].frameworks[0].cards[index].card = card.pciBusId;
    }
    return report;
}

QString putFile(const QString &path, const QByteArray &bytes) {
    QDir().mkpath(QFileInfo(path).path());
    QFile file(path);
    if (!file.open(QIODevice::WriteOnly) || file.write(bytes) != bytes.size())
        throw Error(path + ": " + file.errorString());
    return path;
}

QByteArray bytesOf(const QString &path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

} // namespace gpuvet::test
