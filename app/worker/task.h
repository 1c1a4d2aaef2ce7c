#pragma once

#include <QJsonValue>

namespace gpuvet {

/// Sends one message to the parent. Any thread may call it; each message restarts the parent's deadline.
void send(const QString &kind, const QJsonValue &data = {});

/// Ends the task and the process at once, without the destructors: the driver frees a dead process's share faster.
[[noreturn]] void finish();

/// Defining one of these, in the task's own file, registers the task.
struct WorkerTask {
    WorkerTask(const char *name, void (*run)(const QJsonValue &request));
};

} // namespace gpuvet
