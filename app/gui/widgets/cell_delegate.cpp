#include "app/gui/widgets/cell_delegate.h"

#include "app/gui/look/paint.h"

#include <QTextLayout>
#include <QWidget>
#include <QtMath>

namespace gpuvet::gui {
namespace {

constexpr int padding = 8;
constexpr int badgeSize = 14;
constexpr int gaugeWidth = 84;
constexpr int lineHeight = 17;
constexpr int longestText = 1000; // Longer text is cut when painted; Copy has all of it.

/// The first column lines up with the title above the table.
int leftPadding(const Cell &cell, int column) {
    return column == 0 && !cell.fill.isValid() ? 0 : padding;
}

int rightPadding(const Cell &cell) {
    return cell.label.isEmpty() ? padding : 0;
}

int widthOf(const QString &text, Type type) {
    const QFontMetricsF metrics(fontOf(type));
    double widest = 0;
    for (const QString &line : text.left(longestText).split('\n'))
        widest = qMax(widest, metrics.horizontalAdvance(line));
    return qCeil(widest) + 2;
}

/// A label gives way to a long text, down to half of the cell.
int labelWidth(const Cell &cell, int width) {
    if (cell.label.isEmpty())
        return 0;
    return qMin(widthOf(cell.label, Type::Muted) + padding, qMax(width / 2, width - widthOf(cell.text, cell.type)));
}

int textStart(const Cell &cell, int column, int width) {
    return leftPadding(cell, column) + labelWidth(cell, width) + (cell.tone != Tone::Plain ? badgeSize + 7 : 0) +
           (cell.gauge ? gaugeWidth + 10 : 0);
}

/// Breaks inside a word only when it must, as for a UUID in a narrow window.
void wrap(QTextLayout &layout, int width, Qt::Alignment alignment) {
    QTextOption option(alignment);
    option.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    layout.setTextOption(option);
    layout.beginLayout();
    for (QTextLine line = layout.createLine(); line.isValid(); line = layout.createLine()) {
        line.setLineWidth(width);
        line.setPosition({0, line.lineNumber() * lineHeight + (lineHeight - line.height()) / 2});
    }
    layout.endLayout();
}

QString shownText(const Cell &cell) {
    return cell.text.left(longestText).replace('\n', QChar::LineSeparator);
}

void paintGauge(QPainter &painter, const QRectF &track, const Gauge &gauge) {
    const double most = qMax(gauge.high, gauge.value) * 1.08;
    if (!(most > 0))
        return;
    const auto at = [&](double value) { return track.left() + track.width() * qBound(0.0, value / most, 1.0); };
    paintBox(painter, track, theme().border, {}, 3);
    paintBox(painter, QRectF(QPointF(at(gauge.low), track.top()), QPointF(at(gauge.high), track.bottom())),
             theme().tint(theme().good, 0.45), {}, 2);
    paintBox(painter, QRectF(at(gauge.value) - 1.5, track.top() - 4, 3, track.height() + 8), theme().text, {}, 1.5);
}

void paintBackground(QPainter &painter, const QStyleOptionViewItem &option, const Cell &cell, bool ruled) {
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (cell.fill.isValid()) {
        paintBox(painter, option.rect.adjusted(2, 2, -2, -2), cell.fill, {}, 5);
        if (selected)
            paintFocusRing(painter, option.rect);
        return;
    }
    if (selected)
        painter.fillRect(option.rect, theme().tint(theme().accent));
    if (ruled)
        painter.fillRect(QRect(option.rect.topLeft(), QSize(option.rect.width(), 1)),
                         theme().tint(theme().border, 0.7));
}

} // namespace

int cellWidth(const Cell &cell, int column) {
    return textStart(cell, column, QWIDGETSIZE_MAX) + widthOf(cell.text, cell.type) + rightPadding(cell);
}

int cellHeight(const Cell &cell, int column, int width) {
    QTextLayout layout(shownText(cell), fontOf(cell.type));
    wrap(layout, width - textStart(cell, column, width) - rightPadding(cell), Qt::AlignLeft);
    return tableRowHeight + lineHeight * qMax(0, layout.lineCount() - 1);
}

void CellDelegate::paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const {
    const auto &model = *static_cast<const TableModel *>(index.model());
    const Cell &cell = model.cell(index);
    const QRect &rect = option.rect;
    const bool heatMap = model.cell(index.row(), model.columnCount() - 1).fill.isValid();
    paintBackground(*painter, option, cell, !heatMap);
    if (option.state.testFlag(QStyle::State_HasFocus))
        paintBox(*painter, rect, {}, theme().accent, 3);

    const QRect textRect = rect.adjusted(textStart(cell, index.column(), rect.width()), 1, -rightPadding(cell), 0);
    if (!cell.label.isEmpty())
        paintLine(*painter,
                  QRect(rect.left(), rect.top() + 1, textRect.left() - rect.left() - padding, tableRowHeight - 1),
                  cell.label.left(longestText), Type::Muted);
    const Qt::Alignment alignment = model.column(index.column()).alignment;
    QTextLayout layout(shownText(cell), fontOf(cell.type));
    wrap(layout, textRect.width(), alignment);
    const int height = layout.lineCount() * lineHeight;
    if (height > rect.height()) {
        paintLine(*painter, textRect, cell.text.left(longestText), cell.type, alignment);
    } else {
        painter->setPen(isMuted(cell.type) ? theme().muted : theme().text);
        layout.draw(painter, QPointF(textRect.left(), textRect.top() + (textRect.height() - height) / 2.0));
    }
    const double middle = QRectF(textRect).center().y();
    if (cell.tone != Tone::Plain)
        paintBadge(
            *painter,
            QRectF(rect.left() + leftPadding(cell, index.column()), middle - badgeSize / 2.0, badgeSize, badgeSize),
            cell.tone);
    if (cell.gauge)
        paintGauge(*painter, QRectF(textRect.left() - gaugeWidth - 10, middle - 3, gaugeWidth, 6), *cell.gauge);
}

QSize CellDelegate::sizeHint(const QStyleOptionViewItem &, const QModelIndex &index) const {
    return {cellWidth(static_cast<const TableModel *>(index.model())->cell(index), index.column()), tableRowHeight};
}

} // namespace gpuvet::gui
