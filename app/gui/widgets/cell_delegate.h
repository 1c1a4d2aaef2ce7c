#pragma once

#include "app/gui/widgets/table_model.h"

#include <QAbstractItemDelegate>

namespace gpuvet::gui {

inline constexpr int tableRowHeight = 26;

int cellWidth(const Cell &cell, int column);
int cellHeight(const Cell &cell, int column, int width);

/// Paints the cells of a TableModel.
class CellDelegate : public QAbstractItemDelegate {
public:
    using QAbstractItemDelegate::QAbstractItemDelegate;

    void paint(QPainter *painter, const QStyleOptionViewItem &option, const QModelIndex &index) const override;
    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem &option, const QModelIndex &index) const override;
};

} // namespace gpuvet::gui
