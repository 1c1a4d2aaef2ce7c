#include "core/explain/signature.h"

#include <algorithm>

namespace gpuvet::explaining {
namespace {

Signature fact(Fact kind, const char *phrases, const char *after = nullptr, const char *before = nullptr) {
    return {.phrases = phrases, .after = after, .before = before, .role = Role::Fact, .fact = kind};
}

using Numbering = QMap<int, Sighting>;

/// By index, with the model as the only capture.
Numbering numbering(const std::vector<Sighting> &sightings, int indexGroup) {
    Numbering cards;
    for (const Sighting &seen : sightings)
        cards.insert(seen[indexGroup].toInt(), {{seen[1 - indexGroup]}, seen.quote});
    return cards;
}

QStringList models(const Numbering &cards) {
    QStringList all;
    for (const Sighting &seen : cards)
        all << seen[0];
    return all;
}

} // namespace

Signatures factSignatures() {
    const char *series = "GTX|RTX|GeForce GT|GeForce MX|Quadro|Tesla|TITAN|NVIDIA A|NVIDIA H|NVIDIA L|NVIDIA B";
    return {
        fact(Fact::AboutNvidia, "nvidia|NVRM|nouveau"),
        fact(Fact::CardInUse,
             "physical_device:GPU:|Created TensorFlow device (/job|Created device /|Creating TensorFlow device (/gpu|"
             "Adding visible gpu devices: 0|CudaDevice(id=|Loaded cuDNN version|initialized for platform CUDA"),
        fact(Fact::CardInUse, "Num GPUs Available", "[1-9]"),
        fact(Fact::DriverLoaded,
             "kernel version seems to match DSO|kernel reported version is|loading NVIDIA UNIX|"
             "NVRM version: NVIDIA UNIX|NVIDIA-SMI",
             R"(\d{3}\.\d | x86 | open kernel | aarch64)"),
        fact(Fact::Capability,
             "compute capability|computeCapability|CUDA capability|Compute Capability Major/Minor version number|"
             "CUDA Capability Major/Minor version number|compute capability (CC)",
             R"((\d{1,2}\.\d))"),
        fact(Fact::Capability, "with CUDA capability sm_|-arch=compute_|-arch=sm_", R"((\d{2,3}))"),
        fact(Fact::BuildTargets, "install supports CUDA capabilities", R"(((?:(?:sm|compute)\d{2,3}a?)+))"),
        fact(Fact::BuildTargets, "capability supported by this version of PyTorch is", R"((\d+\.\d) , (\d+\.\d))"),
        fact(Fact::BuildTargets, "which supports hardware CC", R"((\d+\.\d))"),
        fact(Fact::FirstCardRejected,
             "Found GPU0|Ignoring visible gpu device (device: 0|Ignoring gpu device (device: 0"),
        fact(Fact::RecentCard, "RTX", R"([345]0[5-9]0 | a\d{4} | pro \d{4})"),
        fact(Fact::RecentCard,
             "NVIDIA A10|NVIDIA A40|NVIDIA L4|NVIDIA H100|NVIDIA H200|NVIDIA B200|A100-SXM|A100-PCIE"),
        fact(Fact::OldCard, "GTX|GeForce GT|GeForce MX|GeForce", R"((?!16)\d{3})"),
        fact(Fact::OldCard, "Quadro|Tesla", R"([kmpvc] \d)"),
        fact(Fact::CudaNumbering, series, R"(([a-z]{0,2}\d{1,4}))",
             R"((?:device|cuda) (\d{1,2}) (?:with properties)? (?:name)? (?:nvidia)? (?:geforce)?)"),
        fact(Fact::SmiNumbering, series, R"(([a-z]{0,2}\d{1,4}) [a-z\d,]{0,14}? (?:uuid gpu | on 0000 | off 0000))",
             R"((\d) (?:nvidia)? (?:geforce)?)"),
        fact(Fact::SmiNumberingLast, series, R"(([a-z]{0,2}\d{1,4}) [a-z]{0,7} ,? \d{4,6} mib (\d) (?![\d.]))"),
    };
}

std::vector<Sighting> conflictingNumberings(const Facts &facts) {
    const Numbering cuda = numbering(facts[Fact::CudaNumbering], 0);
    const Numbering smi = facts.contains(Fact::SmiNumbering) ? numbering(facts[Fact::SmiNumbering], 0)
                                                             : numbering(facts[Fact::SmiNumberingLast], 1);
    const QStringList byCuda = models(cuda);
    const QStringList bySmi = models(smi);
    if (byCuda == bySmi || !std::ranges::is_permutation(byCuda, bySmi))
        return {};
    std::vector<Sighting> lines(smi.begin(), smi.end());
    lines.insert(lines.end(), cuda.begin(), cuda.end());
    return lines;
}

} // namespace gpuvet::explaining
