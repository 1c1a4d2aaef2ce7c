#include "core/model/report_file.h"
#include "tests/examples/examples.h"
#include "tests/support/expect.h"

#include <QStringEncoder>
#include <QTemporaryDir>

namespace gpuvet::test {
namespace {

QString refusal(const QByteArray &bytes) {
    return errorOf([&] { reportFromJson(bytes); });
}

TEST(ReportFile, EveryFieldSurvivesSaving) {
    int count = 0;
    const QByteArray saved = reportToJson(everyFieldFilled([&] { return QString("é日本 %1").arg(++count); }));
    EXPECT_EQ(reportToJson(reportFromJson(saved)), saved);
}

TEST(ReportFile, ReadsWhatWindowsToolsSave) {
    const QByteArray clean = reportToJson(checkedMachine(1, "café-日本"));
    const QString text = QString::fromUtf8(clean).replace("\n", "\r\n");
    for (const auto encoding : {QStringEncoder::Utf8, QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
        const QByteArray bytes = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom).encode(text);
        EXPECT_EQ(reportToJson(reportFromJson(bytes)), clean);
    }
}

TEST(ReportFile, NamesTheCause) {
    const QByteArray good = reportToJson(checkedMachine(2));
    const auto changed = [&](const char *from, const char *to) { return QByteArray(good).replace(from, to); };
    const std::pair<QByteArray, QString> cases[] = {
        {" \n", "it is empty"},
        {"\x89PNG\r\n", "not a gpuvet report"},
        {"[1, 2]", "not a gpuvet report"},
        {R"({"schema": 1, "findings": []})", "not a gpuvet report"},
        {R"({"schema": 1, "cards": [],})", "missing after a comma on line 1"},
        {R"({"schema": "1", "cards": []})", "/schema should be a whole number"},
        {good + good, "garbage at the end"},
        {changed(R"("schema": 1)", R"("schema": 2)"), "format 2, from a newer gpuvet"},
        {R"({"schema": 7, "cards": "laid out anew"})", "format 7, from a newer gpuvet"},
        {changed(R"("smi_index": 1)", R"("smi_index": "one")"), "/cards/1/smi_index should be a whole number"},
        {changed(R"("verdict": "pass")", R"("verdict": "great")"), "/cards/0/verdict should be pass | warn"},
        {changed(R"("value": 300)", R"("value": 1e300)"), "/cards/0/measurements/0 has a negative or impossibly"},
        {changed("0000:02:00.0", "0000:01:00.0"), "two cards have the PCI address 0000:01:00.0"},
        {R"({"schema": 1, "cards": [{})" + QByteArray(",{}").repeated(300) + "]}", "301 entries; the limit is 256"},
        {R"({"cards": )" + QByteArray(100'000, '['), "too deeply nested"}};
    for (const auto &[bytes, cause] : cases)
        EXPECT_TRUE(contains(refusal(bytes), cause));
}

TEST(ReportFile, KnowsAFileCutShortAnywhere) {
    const QByteArray good = reportToJson(checkedMachine(1)).trimmed();
    for (qsizetype length = 1; length < good.size(); length += 7)
        ASSERT_TRUE(contains(refusal(good.left(length)), "cut short")) << length;
}

TEST(ReportFile, RefusesAHugeListBeforeReadingIt) {
    EXPECT_TRUE(contains(
        refusal(R"({"schema": 1, "cards": [{"measurements": [0)" + QByteArray(",0").repeated(300'000) + "]}]}"),
        "more than 300000 entries"));
}

TEST(ReportFile, RefusesWhatIsNoReportFile) {
    const QTemporaryDir folder;
    EXPECT_TRUE(contains(errorOf([&] { loadReport(folder.path()); }), "it is a folder"));
    EXPECT_TRUE(contains(errorOf([&] { loadReport(folder.filePath("gone.json")); }), "gone.json: No such file"));
    QFile::resize(putFile(folder.filePath("huge.json"), "{"), 1LL << 32);
    EXPECT_TRUE(contains(errorOf([&] { loadReport(folder.filePath("huge.json")); }), "larger than 64 MiB"));
    EXPECT_TRUE(contains(errorOf([&] { loadReport("/dev/zero"); }), "larger than 64 MiB"));
}

} // namespace
} // namespace gpuvet::test
