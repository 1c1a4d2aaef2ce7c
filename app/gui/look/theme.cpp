#include "app/gui/look/theme.h"

#include "app/gui/look/style.h"
#include "app/picture/fonts.h"
#include "app/picture/picture.h"

#include <QApplication>
#include <QIcon>
#include <QPalette>
#include <QToolTip>

namespace gpuvet::gui {
namespace {

// Every text colour has a contrast of at least 4.5 on the panel and on its own tint.
const Theme lightTheme{
    .dark = false,
    .window = QRgb(0xf3f5f7),
    .panel = QRgb(0xffffff),
    .inset = QRgb(0xf3f5f7),
    .border = QRgb(0xe0e4e9),
    .control = QRgb(0xc3cad3),
    .text = QRgb(0x1a212b),
    .muted = QRgb(0x5b6675),
    .accent = QRgb(0x1f5fd0),
    .onAccent = QRgb(0xffffff),
    .good = QRgb(0x14733c),
    .warning = QRgb(0x8f5600),
    .amber = QRgb(0xf2a81d),
    .bad = QRgb(0xbe2530),
    .series = {QRgb(0x1f5fd0), QRgb(0xd2690f), QRgb(0x0b8a86), QRgb(0x8b4bd1), QRgb(0xc93a7c), QRgb(0x6b8411),
               QRgb(0x2394cf), QRgb(0x8a5a3b)},
};

const Theme darkTheme{
    .dark = true,
    .window = QRgb(0x12161c),
    .panel = QRgb(0x1b2028),
    .inset = QRgb(0x12161c),
    .border = QRgb(0x2b323d),
    .control = QRgb(0x434d5c),
    .text = QRgb(0xe6eaf0),
    .muted = QRgb(0x9aa5b4),
    .accent = QRgb(0x6ea6ff),
    .onAccent = QRgb(0x0c1524),
    .good = QRgb(0x58cc88),
    .warning = QRgb(0xedb44f),
    .amber = QRgb(0xedb44f),
    .bad = QRgb(0xff8585),
    .series = {QRgb(0x6ea6ff), QRgb(0xf5a055), QRgb(0x3fcac2), QRgb(0xbb92f5), QRgb(0xf283b4), QRgb(0xb1cc55),
               QRgb(0x8fdcff), QRgb(0xcfa585)},
};

const Theme *current = &lightTheme;
bool desktopIsDark = false;

QPalette paletteOf(const Theme &colors) {
    QPalette palette(colors.panel, colors.window);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText,
                            QPalette::HighlightedText}) {
        palette.setColor(role, colors.text);
        palette.setColor(QPalette::Disabled, role, colors.tint(colors.muted, 0.6));
    }
    palette.setColor(QPalette::Base, colors.panel);
    palette.setColor(QPalette::AlternateBase, colors.inset);
    palette.setColor(QPalette::ToolTipBase, colors.panel);
    palette.setColor(QPalette::PlaceholderText, colors.muted);
    palette.setColor(QPalette::Highlight, colors.tint(colors.accent, 0.25));
    palette.setColor(QPalette::Link, colors.accent);
    return palette;
}

} // namespace

QColor Theme::color(Tone tone) const {
    return std::array{text, good, warning, bad, accent, muted}.at(static_cast<std::size_t>(tone));
}

QColor Theme::tint(const QColor &color, double share) const {
    const auto mix = [share](int from, int to) { return qRound(from + (to - from) * share); };
    return {mix(panel.red(), color.red()), mix(panel.green(), color.green()), mix(panel.blue(), color.blue())};
}

const Theme &theme() {
    return *current;
}

QFont fontOf(Type type) {
    using picture::bundledFont;
    using picture::Face;
    static const std::array fonts{bundledFont(Face::Regular, 13),  bundledFont(Face::Semibold, 13),
                                  bundledFont(Face::Regular, 13),  bundledFont(Face::Regular, 12),
                                  bundledFont(Face::Semibold, 14), bundledFont(Face::Semibold, 17),
                                  bundledFont(Face::Semibold, 21), bundledFont(Face::Mono, 12)};
    return fonts.at(static_cast<std::size_t>(type));
}

void installLook() {
    desktopIsDark = QApplication::palette().window().color().lightness() < 128;
    QApplication::setStyle(new Style);
    QApplication::setFont(fontOf(Type::Body));
    QApplication::setWindowIcon(QIcon(iconResource));
}

void setAppearance(Appearance appearance) {
    const bool dark = appearance == Appearance::System ? desktopIsDark : appearance == Appearance::Dark;
    current = dark ? &darkTheme : &lightTheme;
    const QPalette palette = paletteOf(*current);
    QApplication::setPalette(palette);
    QToolTip::setPalette(palette);
}

} // namespace gpuvet::gui
