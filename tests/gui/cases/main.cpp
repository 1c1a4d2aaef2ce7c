#include "app/gui/look/theme.h"

#include <QApplication>
#include <QRegularExpression>

#include <gtest/gtest.h>

namespace {

/// Qt only warns of a misused layout, painter or thread; here that fails the test.
void failOnWarning(QtMsgType type, const QMessageLogContext &, const QString &message) {
    static const QRegularExpression ofTheHarness(
        "^This plugin does not support|XDG_RUNTIME_DIR|runtime directory|^Keyboard event not accepted");
    if (type != QtDebugMsg && type != QtInfoMsg && !ofTheHarness.match(message).hasMatch())
        ADD_FAILURE() << message.toStdString();
}

} // namespace

int main(int argc, char **argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    qInstallMessageHandler(failOnWarning);
    QApplication::setApplicationName("gpuvet");
    gpuvet::gui::installLook();
    return RUN_ALL_TESTS();
}
