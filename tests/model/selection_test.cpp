#include "core/model/selection.h"
#include "tests/support/expect.h"

namespace gpuvet::test {
namespace {

Report twoCards() {
    Report report;
    report.cards = {{.name = "NVS 310", .uuid = "GPU-4fab0000-1", .pciBusId = "0000:03:00.0", .smiIndex = 0},
                    {.name = "GTX 970", .uuid = "GPU-4fcd0000-2", .pciBusId = "0000:a1:00.0", .smiIndex = 1}};
    return report;
}

TEST(Selection, EverySpellingFindsTheSameCard) {
    for (const char *name : {"1", " 1 ", "GPU-4fcd", "gpu-4FCD0000-2", "4fcd", "a1:00.0", "00000000:A1:00.0", "1,4fc"})
        EXPECT_EQ(selectCards(twoCards(), name), QStringList{"0000:a1:00.0"}) << name;
}

TEST(Selection, KeepsTheOrderGiven) {
    EXPECT_EQ(selectCards(twoCards(), "1,0"), (QStringList{"0000:a1:00.0", "0000:03:00.0"}));
}

TEST(Selection, NeverGuesses) {
    for (const char *name : {"4", "-1", "", "0,", "GPU-", "04:00.0"})
        EXPECT_TRUE(contains(errorOf([&] { selectCards(twoCards(), name); }), "There is no card")) << name;
    EXPECT_TRUE(contains(errorOf([] { selectCards(twoCards(), "GPU-4f"); }), "several cards"));
}

} // namespace
} // namespace gpuvet::test
