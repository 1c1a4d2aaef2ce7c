#include "app/gui/look/paint.h"

namespace gpuvet::gui {
namespace {

constexpr int chipHeight = 20;
constexpr int chipTextStart = 21;

QPen roundPen(const QColor &color, double width) {
    return {color, width, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin};
}

} // namespace

void paintBox(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &outline, double radius) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setBrush(fill.isValid() ? QBrush(fill) : QBrush());
    painter.setPen(outline.isValid() ? QPen(outline) : QPen(Qt::NoPen));
    painter.drawRoundedRect(outline.isValid() ? rect.adjusted(0.5, 0.5, -0.5, -0.5) : rect, radius, radius);
    painter.restore();
}

void paintFocusRing(QPainter &painter, const QRectF &rect) {
    paintBox(painter, rect, {}, theme().accent);
    paintBox(painter, rect.adjusted(1, 1, -1, -1), {}, theme().accent, cornerRadius - 1);
}

void paintSymbol(QPainter &painter, const QRectF &square, Tone tone, const QColor &color) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(square.center());
    painter.scale(square.width() / 16, square.height() / 16);
    painter.setPen(roundPen(color, 1.7));
    switch (tone) {
    case Tone::Good:
        painter.drawPolyline(QPolygonF({{-3.5, 0.3}, {-1, 2.8}, {3.5, -2.6}}));
        break;
    case Tone::Bad:
        painter.drawLine(QLineF(-2.8, -2.8, 2.8, 2.8));
        painter.drawLine(QLineF(-2.8, 2.8, 2.8, -2.8));
        break;
    case Tone::Info:
        painter.rotate(180);
        [[fallthrough]];
    case Tone::Warning:
        painter.drawLine(QLineF(0, -3.8, 0, 0.7));
        painter.drawLine(QLineF(0, 3.6, 0, 3.8));
        break;
    case Tone::Unknown:
        painter.drawLine(QLineF(-3, 0, 3, 0));
        break;
    case Tone::Plain:
        break;
    }
    painter.restore();
}

void paintBadge(QPainter &painter, const QRectF &square, Tone tone) {
    const QColor color = theme().areaColor(tone);
    const bool quiet = tone == Tone::Unknown;
    paintBox(painter, square, quiet ? theme().tint(color, 0.18) : color, {}, square.width() / 2);
    const QColor &ink = tone == Tone::Warning && !theme().dark ? theme().text : theme().panel;
    paintSymbol(painter, square, tone, quiet ? color : ink);
}

void paintChevron(QPainter &painter, const QPointF &centre, const QColor &color, Qt::ArrowType way) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);
    painter.rotate(way == Qt::UpArrow ? 180 : 0);
    painter.setPen(roundPen(color, 1.5));
    painter.drawPolyline(QPolygonF({{-3.5, -1.5}, {0, 2}, {3.5, -1.5}}));
    painter.restore();
}

QSize chipSize(const QString &text) {
    return {chipTextStart + QFontMetrics(fontOf(Type::Caption)).horizontalAdvance(text) + 9, chipHeight};
}

void paintChip(QPainter &painter, const QRect &rect, Tone tone, const QString &text) {
    const QColor color = theme().color(tone);
    paintBox(painter, rect, theme().tint(theme().areaColor(tone)), {}, chipHeight / 2.0);
    paintSymbol(painter, QRectF(rect.left() + 4, rect.top() + 2, 16, 16), tone, color);
    paintLine(painter, rect.adjusted(chipTextStart, 0, 0, 0), text, Type::Caption, Qt::AlignLeft, color);
}

void paintLine(QPainter &painter, const QRect &rect, const QString &text, Type type, Qt::Alignment alignment,
               const QColor &color) {
    painter.save();
    painter.setFont(fontOf(type));
    const QColor &ownColor = isMuted(type) ? theme().muted : theme().text;
    painter.setPen(color.isValid() ? color : ownColor);
    painter.drawText(rect, static_cast<int>(alignment | Qt::AlignVCenter) | Qt::TextSingleLine,
                     painter.fontMetrics().elidedText(text, Qt::ElideRight, rect.width()));
    painter.restore();
}

bool isMuted(Type type) {
    return type == Type::Muted || type == Type::Caption;
}

} // namespace gpuvet::gui
