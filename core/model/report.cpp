#include "core/model/report.h"

#include <algorithm>

namespace gpuvet {

QString programVersion() {
    return GPUVET_VERSION;
}

const Card *Report::card(const QString &pciBusId) const {
    const auto found = std::find_if(cards.begin(), cards.end(), [&](auto &card) { return card.pciBusId == pciBusId; });
    return found == cards.end() ? nullptr : &*found;
}

Card *Report::card(const QString &pciBusId) {
    return const_cast<Card *>(std::as_const(*this).card(pciBusId));
}

const Link *Report::link(const QString &from, const QString &to) const {
    const auto found =
        std::find_if(links.begin(), links.end(), [&](auto &link) { return link.from == from && link.to == to; });
    return found == links.end() ? nullptr : &*found;
}

} // namespace gpuvet
