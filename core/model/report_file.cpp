#include "core/model/report_file.h"

#include "core/model/json.h"
#include "core/model/tr.h"

#include <QFile>
#include <QJsonDocument>

namespace gpuvet {

QByteArray reportToJson(const Report &report) {
    return QJsonDocument(toJson(report).toObject()).toJson();
}

Report reportFromJson(const QByteArray &bytes) {
    QJsonParseError problem;
    const QJsonObject object = QJsonDocument::fromJson(bytes, &problem).object();
    if (problem.error != QJsonParseError::NoError)
        throw Error(Tr::tr("it is not valid JSON: %1 at byte %2").arg(problem.errorString()).arg(problem.offset));
    const int schema = object["schema"].toInt();
    if (schema > reportSchema)
        throw Error(
            Tr::tr("it has format %1, from a newer gpuvet; this one reads format %2").arg(schema).arg(reportSchema));
    if (schema < 1 || !object.contains("cards"))
        throw Error(Tr::tr("it is not a gpuvet report"));
    return fromJson<Report>(object);
}

Report loadReport(const QString &path) {
    try {
        QFile file(path);
        if (!file.open(QIODevice::ReadOnly))
            throw Error(file.errorString());
        return reportFromJson(file.readAll());
    } catch (const Error &error) {
        throw Error(Tr::tr("Cannot open the report %1: %2").arg(path, error.message()));
    }
}

} // namespace gpuvet
