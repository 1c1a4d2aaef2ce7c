#pragma once

// The ids and causes that the tests write and the verdict reads.

namespace gpuvet::ids {

inline constexpr auto reduceHeadline = "beyond-cache";
inline constexpr auto fp32 = "fp32";
inline constexpr auto fp64 = "fp64";
inline constexpr auto allPatterns = "all-patterns";
inline constexpr auto pinnedToCard = "pinned-to-card";
inline constexpr auto pinnedFromCard = "pinned-from-card";
inline constexpr auto burnInConvolution = "convolution";
inline constexpr auto burnInArithmetic = "arithmetic";
/// Stands for a test, or the rest of one, that did not run.
inline constexpr auto notRun = "not-run";

} // namespace gpuvet::ids

namespace gpuvet::causes {

inline constexpr auto busy = "device-busy";
inline constexpr auto cancelled = "test-cancelled";
inline constexpr auto cannotStart = "card-cannot-start";
inline constexpr auto crashed = "test-crashed";
inline constexpr auto eccError = "ecc-errors";
inline constexpr auto hung = "test-hung";
inline constexpr auto killed = "test-killed";
inline constexpr auto lost = "gpu-fell-off-bus";
inline constexpr auto noCudnn = "cudnn-unavailable";
inline constexpr auto outOfMemory = "out-of-memory";
inline constexpr auto tooHot = "overheating";
inline constexpr auto tooOld = "gpu-too-old";
/// Left out because of another result, which has its own finding.
inline constexpr auto skipped = "skipped";
/// The library has no such operation, which says nothing about the card.
inline constexpr auto unsupported = "unsupported";

} // namespace gpuvet::causes
