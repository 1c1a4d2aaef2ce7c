#pragma once

// The few shapes that the style, the lists and the tables share.

#include "app/gui/look/theme.h"

#include <QPainter>

namespace gpuvet::gui {

/// An invalid colour leaves that part out.
void paintBox(QPainter &painter, const QRectF &rect, const QColor &fill, const QColor &outline = {},
              double radius = cornerRadius);
void paintFocusRing(QPainter &painter, const QRectF &rect);

/// A tick, an exclamation mark, a cross, an "i" or a dash. They are drawn, because fonts may lack them.
void paintSymbol(QPainter &painter, const QRectF &square, Tone tone, const QColor &color);
/// The symbol on a disc of its tone's colour.
void paintBadge(QPainter &painter, const QRectF &square, Tone tone);
void paintChevron(QPainter &painter, const QPointF &centre, const QColor &color, Qt::ArrowType way = Qt::DownArrow);

QSize chipSize(const QString &text);
void paintChip(QPainter &painter, const QRect &rect, Tone tone, const QString &text);

/// One line, shortened to fit, in the type's own colour unless another is given.
void paintLine(QPainter &painter, const QRect &rect, const QString &text, Type type,
               Qt::Alignment alignment = Qt::AlignLeft, const QColor &color = {});

bool isMuted(Type type);

} // namespace gpuvet::gui
