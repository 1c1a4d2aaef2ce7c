#include "app/picture/fonts.h"

#include "app/picture/picture.h"

#include <QFontDatabase>

namespace gpuvet {

QString bundledFontFamily() {
    static const QString family = [] {
        for (const QString file : {"sans.otf", "sans-semibold.otf", "mono.ttf"})
            QFontDatabase::addApplicationFont(":/gpuvet/fonts/" + file);
        return "gpuvet Sans";
    }();
    return family;
}

QFont picture::bundledFont(Face face, int pixelSize) {
    const QString sans = bundledFontFamily();
    QFont font(face == Face::Mono ? "gpuvet Mono" : sans);
    font.setPixelSize(pixelSize);
    font.setWeight(face == Face::Semibold ? QFont::DemiBold : QFont::Normal);
    font.setHintingPreference(QFont::PreferNoHinting);
    font.setStyleStrategy(QFont::NoSubpixelAntialias);
    return font;
}

} // namespace gpuvet
