#include "ui/charts/figure.h"

#include "core/base/summary.h"

namespace nico {

const QString& titleOf(const Figure& figure)
{
    return std::visit([](const auto& kind) -> const QString& { return kind.title; }, figure);
}

QList<QPointF> barOutline(const QList<QPointF>& tops, double thickness)
{
    QList<QPointF> outline;
    for (const QPointF& top : tops) {
        const double left = top.x() - thickness / 2, right = top.x() + thickness / 2,
                     height = std::isnan(top.y()) ? 0 : top.y();
        outline << QPointF(left, 0) << QPointF(left, height) << QPointF(right, height) << QPointF(right, 0);
    }
    return outline;
}

QList<QPointF> transposed(QList<QPointF> points)
{
    std::ranges::transform(points, points.begin(), &QPointF::transposed);
    return points;
}

void addStroke(Series& line, QPointF from, QPointF to)
{
    line.points << from << to << QPointF(missingValue, missingValue);
}

QColor faded(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

} // namespace nico
