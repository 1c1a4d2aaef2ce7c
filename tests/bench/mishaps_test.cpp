// What goes wrong between the phases of a check, and whom it is laid on.

#include "core/run/run_tests.h"
#include "tests/bench/results.h"

namespace gpuvet::test {
namespace {

using Kind = gpuvet::Test;

TEST(Mishap, ACardLostAsCudnnStartsFails) {
    const Results results(SimulatedMachine("h100", firstCard(R"("faults": {"lost_in_convolution": 1})")), {"check"});
    EXPECT_EQ(results.problems(), "gpu-fell-off-bus");
    EXPECT_EQ(results.status, 1);
}

TEST(Mishap, ACudnnThatHangsOrAbortsIsNotTheCardsFault) {
    const Results hung(SimulatedMachine("h100", R"({"driver": {"faults": {"cudnn_hangs": 9}}})"),
                       {"check", "--timeout", "10"});
    EXPECT_EQ(hung.card().verdict, Verdict::Pass);
    EXPECT_TRUE(contains(hung.measurement(Kind::Convolution, "not-run").detail, "no answer"));

    const Results aborted(SimulatedMachine("h100", R"({"driver": {"faults": {"cudnn_aborts_backward": 1}}})"),
                          {"bench", "--shape", "n1 c8 h8 k8 r3"});
    EXPECT_EQ(aborted.problems(), "");
    EXPECT_EQ(aborted.measurement(Kind::Convolution, "not-run").cause, "cudnn-unavailable");
}

TEST(Mishap, ABurnInThatCudnnTurnsDownRunsWithoutIt) {
    const Results results(SimulatedMachine("h100", R"({"driver": {"faults": {"cudnn_declines_filter": 5}}})"),
                          {"check", "--duration", "1s"});
    EXPECT_EQ(results.measurement(Kind::BurnIn, "arithmetic").outcome, Outcome::Verified);
    EXPECT_EQ(results.status, 0);
}

TEST(Mishap, ACardLostInACopyIsNamedAndTheSenderStillBurnsIn) {
    const Results results(SimulatedMachine("i-bridge", R"({"cards": {"1": {"faults": {"lost_receiving": 1}}}})"),
                          {"check", "--duration", "1s"});
    EXPECT_EQ(results.problems(1), "gpu-fell-off-bus");
    EXPECT_EQ(results.problems(0), "");
    EXPECT_EQ(results.measurement(Kind::BurnIn, "arithmetic", 0).outcome, Outcome::Verified);
    EXPECT_TRUE(contains(results.card(0).verdictSummary, "Not every copy"));
}

TEST(Mishap, ACopyThatBreaksOffIsLaidOnTheWayBetweenTheCards) {
    const Results results(SimulatedMachine("i-bridge", firstCard(R"("faults": {"error_in_peer_copy": 719})")),
                          {"check"});
    for (const std::size_t card : {0, 1}) {
        EXPECT_EQ(results.problems(card), "peer-copy-failed");
        EXPECT_TRUE(contains(results.card(card).verdictSummary, "IOMMU"));
    }
}

TEST(Mishap, ACancelBeforeCudaHasAnsweredBlamesNothing) {
    SimulatedMachine machine("no-card");
    machine.enter();
    Report report;
    report.cards = {{.pciBusId = "0000:01:00.0"}, {.pciBusId = "0000:02:00.0"}};
    const std::stop_source source;
    source.request_stop();
    runTests(report, {.level = Level::Standard}, {.stop = source.get_token()});
    ASSERT_FALSE(report.findings.empty());
    for (const Finding &finding : report.findings)
        EXPECT_EQ(finding.severity, Severity::Info) << finding.code.toStdString();
    EXPECT_EQ(report.cards[0].measurements.back().cause, "test-cancelled");
}

} // namespace
} // namespace gpuvet::test
