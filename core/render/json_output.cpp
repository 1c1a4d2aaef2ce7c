#include "core/model/json.h"
#include "core/render/compare.h"
#include "core/render/fleet.h"

#include <QJsonDocument>

namespace gpuvet {

QByteArray comparisonToJson(const Comparison &comparison) {
    return QJsonDocument(toJson(comparison).toObject()).toJson();
}

QByteArray fleetToJson(const Fleet &fleet) {
    return QJsonDocument(toJson(fleet).toObject()).toJson();
}

} // namespace gpuvet
