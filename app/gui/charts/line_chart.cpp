#include "app/gui/charts/line_chart.h"

#include "app/gui/look/paint.h"

#include <QCategoryAxis>
#include <QLineSeries>

namespace gpuvet::gui {

Qt::PenStyle strokeOf(std::size_t index) {
    constexpr std::array strokes{Qt::SolidLine, Qt::DashLine, Qt::DashDotLine, Qt::DotLine, Qt::DashDotDotLine};
    return strokes.at(index % strokes.size());
}

QColor expectedColor() {
    return theme().tint(theme().good, 0.2);
}

LineChart::LineChart(const QString &name, Across across, int height)
    : ChartView(name, height), m_x(across == Across::Numbers ? new QValueAxis : new QCategoryAxis) {
    chart()->addAxis(m_x, Qt::AlignBottom);
    chart()->addAxis(m_y, Qt::AlignLeft);
}

void LineChart::setPlot(LinePlot plot) {
    const bool newTicks = plot.ticks != m_plot.ticks;
    m_plot = std::move(plot);
    QPointF most(0, m_plot.limit ? drawable(m_plot.limit->value) : 0);
    for (const Curve &curve : m_plot.curves) {
        for (const QPointF &point : curve.points)
            most = {qMax(most.x(), point.x()), qMax(most.y(), point.y())};
    }
    dress(m_x, m_plot.xTitle, false);
    dress(m_y, m_plot.yTitle, true);
    setCurves();
    scale(m_y, most.y() * 1.08, minimumHeight() > 200 ? 8 : 5);
    if (m_plot.ticks.empty())
        scale(m_x, qMax(most.x(), 5.0), 6);
    else if (newTicks)
        setTicks();
    viewport()->update();
}

void LineChart::setCurves() {
    while (m_series.size() < m_plot.curves.size()) {
        auto *series = m_series.emplace_back(new QLineSeries);
        chart()->addSeries(series);
        series->attachAxis(m_x);
        series->attachAxis(m_y);
    }
    for (std::size_t index = 0; index < m_series.size(); ++index) {
        const Curve curve = index < m_plot.curves.size() ? m_plot.curves[index] : Curve();
        m_series[index]->setPen(QPen(curve.color, 2, curve.stroke, Qt::FlatCap, Qt::BevelJoin));
        m_series[index]->replace(curve.points);
    }
}

void LineChart::setTicks() {
    auto *axis = static_cast<QCategoryAxis *>(m_x);
    for (const QString &name : axis->categoriesLabels())
        axis->remove(name);
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    const double room = (m_plot.ticks.back().first - m_plot.ticks.front().first) * 0.03;
    axis->setStartValue(m_plot.ticks.front().first - room);
    for (const auto &[position, name] : m_plot.ticks)
        axis->append(name.toHtmlEscaped(), position);
    axis->setRange(m_plot.ticks.front().first - room, m_plot.ticks.back().first + room);
}

QPointF LineChart::placeOf(const QPointF &value) const {
    const QRectF area = chart()->plotArea();
    return {area.left() + area.width() * (value.x() - m_x->min()) / (m_x->max() - m_x->min()),
            area.bottom() - area.height() * value.y() / m_y->max()};
}

void LineChart::drawBackground(QPainter *painter, const QRectF &) {
    if (!m_plot.expected)
        return;
    const QRectF band(placeOf(m_plot.expected->topLeft()), placeOf(m_plot.expected->bottomRight()));
    painter->fillRect(band.normalized() & chart()->plotArea(), expectedColor());
}

void LineChart::drawForeground(QPainter *painter, const QRectF &) {
    const QRect area = chart()->plotArea().toRect();
    if (m_plot.limit) {
        const int y = qRound(placeOf({0, drawable(m_plot.limit->value)}).y());
        painter->setPen(QPen(theme().muted, 1, Qt::DashLine));
        painter->drawLine(QLineF(area.left(), y + 0.5, area.right(), y + 0.5));
        paintLine(*painter, QRect(area.left() + 4, y - 17, area.width() - 8, 16), m_plot.limit->label, Type::Caption);
    }
    for (const Curve &curve : m_plot.curves) {
        for (const MarkedPoint &point : curve.marks) {
            const QPointF place = placeOf(point.at);
            paintPoint(*painter, place, curve.color, point.mark);
            const int top = qRound(place.y()) + (place.y() > area.center().y() ? -24 : 8);
            paintLine(*painter, QRect(QPoint(area.left(), top), QPoint(qRound(place.x()) + 4, top + 16)), point.label,
                      Type::Caption, Qt::AlignRight, theme().text);
        }
    }
}

QString LineChart::tipAt(const QPointF &position) const {
    QString tip;
    double nearest = 16;
    for (const Curve &curve : m_plot.curves) {
        for (const MarkedPoint &point : curve.marks) {
            if (const double distance = QLineF(placeOf(point.at), position).length(); distance < nearest) {
                nearest = distance;
                tip = point.tip;
            }
        }
    }
    return tip;
}

} // namespace gpuvet::gui
