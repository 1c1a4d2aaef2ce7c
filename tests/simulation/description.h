#pragma once

#include <QJsonObject>

namespace gpuvet::test {

/// Objects merge key by key, a null removes its key, and an object with index keys patches an array's items.
QJsonValue patched(const QJsonValue &original, const QJsonValue &patch);

/// tests/machines/NAME.json, or the file at that path, with the patch applied and every default filled in.
QJsonObject describeMachine(const QString &name, const QByteArray &patch);

} // namespace gpuvet::test
