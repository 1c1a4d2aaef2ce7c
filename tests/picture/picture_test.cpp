#include "app/picture/picture.h"
#include "app/picture/strips.h"
#include "tests/examples/examples.h"
#include "tests/support/expect.h"

#include <QRawFont>

#include <future>

namespace gpuvet::test {
namespace {

using picture::Face;

constexpr double contentWidth = pictureWidth - 2 * picture::margin;

QRectF areaOf(const picture::Text &text) {
    QRectF area;
    for (int line = 0; line < text.layout->lineCount(); ++line)
        area |= text.layout->lineAt(line).naturalTextRect().translated(text.position);
    return area;
}

void expectTidy(const Report &report) {
    for (const picture::Strip &strip : picture::layOut(reportCard(report, Privacy::WithIdentifiers), contentWidth)) {
        QList<QRectF> taken;
        for (const picture::Text &text : strip.texts) {
            const QRectF area = areaOf(text).adjusted(0.5, 1.5, -0.5, -1.5);
            if (text.layout->text().isEmpty())
                continue;
            SCOPED_TRACE(text.layout->text().toStdString());
            ASSERT_GE(text.layout->font().pixelSize(), 10);
            ASSERT_TRUE(QRectF(0, 0, contentWidth, strip.height).contains(area));
            for (const QRectF &other : taken)
                ASSERT_FALSE(other.intersects(area));
            taken << area;
        }
    }
}

TEST(Picture, NoTextOverlapsOrLeavesThePage) {
    for (const int cards : {0, 1, 8, 16, 40})
        expectTidy(checkedMachine(cards));
    expectTidy(everyFieldFilled([] { return QString(5000, 'W'); }));
    expectTidy(everyFieldFilled([] { return QString("long words ").repeated(500); }));
}

TEST(Picture, TheBuiltInFontsHaveGpuvetsOwnSigns) {
    for (const Face face : {Face::Regular, Face::Semibold, Face::Mono}) {
        const QRawFont font = QRawFont::fromFont(picture::bundledFont(face, 12));
        EXPECT_TRUE(contains(font.familyName(), "gpuvet"));
        for (const QChar sign : QString("×·°µ±…é$"))
            EXPECT_TRUE(font.supportsCharacter(sign));
    }
}

TEST(Picture, IsTheSameOnAnyThread) {
    const doc::Document card = reportCard(checkedMachine(2));
    const QImage image = toImage(card);
    EXPECT_EQ(image.width(), 2 * pictureWidth);
    EXPECT_EQ(std::async(std::launch::async, [&] { return toImage(card); }).get(), image);
}

TEST(Picture, ShowsIdentifiersOnlyOnRequest) {
    Report one = checkedMachine(1, "qzone");
    Report other = checkedMachine(1, "qzother");
    other.cards[0].serial = "99999999";
    one.findings = {{.summary = "on qzone"}};
    other.findings = {{.summary = "on qzother"}};
    EXPECT_EQ(shareAsFile(one, ShareFormat::Png), shareAsFile(other, ShareFormat::Png));
    EXPECT_NE(shareAsFile(one, ShareFormat::Png, Privacy::WithIdentifiers),
              shareAsFile(other, ShareFormat::Png, Privacy::WithIdentifiers));
}

TEST(Picture, ThePdfEmbedsItsFontAndBreaksIntoPages) {
    const QByteArray small = shareAsFile(checkedMachine(1), ShareFormat::Pdf);
    EXPECT_TRUE(small.startsWith("%PDF") && small.contains("/FontFile") && small.contains("gpuvetSans"));
    EXPECT_EQ(small.count("/Type /Page\n"), 1);
    EXPECT_GT(shareAsFile(checkedMachine(16), ShareFormat::Pdf).count("/Type /Page\n"), 1);
}

} // namespace
} // namespace gpuvet::test
