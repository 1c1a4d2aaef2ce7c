#pragma once

#include <QColor>
#include <QFont>

#include <array>

namespace gpuvet::gui {

enum class Appearance { System, Light, Dark };

/// What a piece of text means. Each tone but Plain has a symbol too, so that colour never speaks alone.
enum class Tone { Plain, Good, Warning, Bad, Info, Unknown };

enum class Type { Body, Strong, Muted, Caption, Heading, Title, Figure, Code };

struct Theme {
    bool dark = false;
    QColor window;
    QColor panel;
    QColor inset; ///< Behind code and in troughs.
    QColor border;
    QColor control; ///< The outline of something to click or type in.
    QColor text;
    QColor muted;
    QColor accent;
    QColor onAccent;
    QColor good;
    QColor warning;
    QColor amber; ///< The warning colour for areas. The one for text is too dark to look like a warning there.
    QColor bad;
    std::array<QColor, 8> series;

    [[nodiscard]] QColor color(Tone tone) const;
    [[nodiscard]] QColor areaColor(Tone tone) const { return tone == Tone::Warning ? amber : color(tone); }
    [[nodiscard]] QColor seriesColor(std::size_t index) const { return series.at(index % series.size()); }
    /// The panel's colour with a share of another mixed in.
    [[nodiscard]] QColor tint(const QColor &color, double share = 0.12) const;
};

inline constexpr int gap = 12;
inline constexpr int pageMargin = 18;
inline constexpr double cornerRadius = 6;

const Theme &theme();
QFont fontOf(Type type);

/// Sets the application's style, font and icon. Call it once, before any widget is made.
void installLook();
void setAppearance(Appearance appearance);

} // namespace gpuvet::gui
