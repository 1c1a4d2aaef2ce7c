#include "core/diagnose/expectations.h"

#include "core/facts/rates.h"
#include "core/model/test_names.h"
#include "core/model/tr.h"
#include "core/present/figures.h"

#include <algorithm>

namespace gpuvet {
namespace {

/// The least that a healthy card reaches, as a share of the ceiling.
struct Floor {
    double hopper;
    double others;
};

constexpr Floor memoryFloor{0.80, 0.55};
constexpr Floor fp32Floor{0.70, 0.40};
constexpr Floor fp64Floor{0.60, 0.30};
constexpr Floor convolutionFloor{0.35, 0.20};
constexpr Floor sustainedFloor{0.25, 0.15};
constexpr double pinnedFloor = 0.35;
constexpr double pageableFloor = 0.03;
constexpr double nvlinkFloor = 0.35;
constexpr double pciePeerFloor = 0.02;
constexpr double slowestLatencyMicroseconds = 200;

void expectShare(Measurement &measurement, double share, Confidence confidence, const QString &ofWhat) {
    if (measurement.ceiling)
        measurement.expected = {share * *measurement.ceiling, *measurement.ceiling, confidence,
                                Tr::tr("%1% to 100% of %2").arg(QString::number(qRound(share * 100)), ofWhat)};
}

void expectOnCard(Measurement &measurement, const Card &card, Floor floor, const QString &ofWhat) {
    // A MIG instance's share of the memory system has not been measured.
    const bool measured = card.computeCapability == ComputeCapability{9, 0} && card.migEnabled != true;
    expectShare(measurement, measured ? floor.hopper : floor.others,
                measured ? Confidence::Measured : Confidence::Estimated, ofWhat);
}

void expectConvolution(Measurement &measurement, const Card &card, Floor floor) {
    if (measurement.headline)
        expectOnCard(measurement, card, floor, Tr::tr("the peak for this precision, from the SM count and clock"));
}

void expectOverPcie(Measurement &measurement, const Card &card, double share) {
    const PcieLink link = testedLink(card);
    measurement.ceiling = pcieGbs(link.generation, link.width);
    // Grace Hopper's copies take NVLink-C2C, and its PCIe link only carries control.
    if (measurement.value > 1.1 * measurement.ceiling.value_or(0))
        measurement.ceiling.reset();
    expectShare(
        measurement, share, Confidence::Estimated,
        Tr::tr("PCIe Gen%1 x%2, the link under load").arg(link.generation.value_or(0)).arg(link.width.value_or(0)));
}

void expectBetweenCards(Measurement &measurement, const Card &card, const Link *link) {
    if (measurement.unit == Unit::Microseconds) {
        measurement.expected = {0, slowestLatencyMicroseconds, Confidence::Estimated,
                                Tr::tr("Up to what a copy through host memory may take")};
    } else if (link && link->kind.startsWith("NV") && link->peerAccess == true && card.computeCapability) {
        measurement.ceiling = link->kind.mid(2).toInt() * nvlinkGbs(*card.computeCapability);
        expectShare(measurement, nvlinkFloor, Confidence::Estimated, Tr::tr("the %1 link").arg(link->kind));
    } else {
        expectOverPcie(measurement, card, pciePeerFloor);
    }
}

void expect(Measurement &measurement, const Card &card, const Report &report) {
    const QString memoryPeak = Tr::tr("the peak from memory clock and bus width");
    const QString arithmeticPeak = Tr::tr("the peak from SM count and clock");
    switch (measurement.test) {
    case Test::Reduce:
        if (measurement.headline)
            expectOnCard(measurement, card, memoryFloor, memoryPeak);
        return;
    case Test::Memory:
        return expectOnCard(measurement, card, memoryFloor, memoryPeak);
    case Test::Arithmetic:
        return expectOnCard(measurement, card, measurement.id == ids::fp32 ? fp32Floor : fp64Floor, arithmeticPeak);
    case Test::Convolution:
        return expectConvolution(measurement, card, convolutionFloor);
    case Test::BurnIn:
        return expectConvolution(measurement, card, sustainedFloor);
    case Test::HostCopy:
        return expectOverPcie(measurement, card, measurement.headline ? pinnedFloor : pageableFloor);
    case Test::PeerCopy:
        return expectBetweenCards(measurement, card, report.link(card.pciBusId, measurement.peer));
    }
}

void fillLink(Link &link, const Card &from) {
    link.bandwidthGbs.reset();
    link.latencyMicroseconds.reset();
    for (const Measurement &measurement : from.measurements) {
        if (measurement.peer == link.to && measurement.outcome == Outcome::Verified)
            (measurement.unit == Unit::Microseconds ? link.latencyMicroseconds : link.bandwidthGbs) = measurement.value;
    }
}

} // namespace

PcieLink testedLink(const Card &card) {
    PcieLink link = card.pcie;
    const PcieLink loaded = card.testRecord.linkUnderLoad.value_or(PcieLink());
    link.generation = loaded.generation;
    link.width = loaded.width;
    return link;
}

void setExpectations(Report &report) {
    for (Card &card : report.cards) {
        for (Measurement &measurement : card.measurements) {
            measurement.expected.reset();
            if (measurement.outcome == Outcome::Verified)
                expect(measurement, card, report);
        }
    }
    for (Link &link : report.links) {
        if (const Card *from = report.card(link.from))
            fillLink(link, *from);
    }
}

} // namespace gpuvet
