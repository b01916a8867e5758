#include "ui/charts/figure.h"

#include "core/numeric/summary.h"

namespace nico {

const QString& titleOf(const Figure& figure)
{
    return std::visit([](const auto& kind) -> const QString& { return kind.title; }, figure);
}

double tickStep(double span)
{
    const double maxStep = span / 3.5, power = std::pow(10, std::floor(std::log10(maxStep)));
    for (const int multiple : {5, 2})
        if (maxStep / power >= multiple)
            return multiple * power;
    return power;
}

int styleIndexOf(const Plot& plot, const Series& series)
{
    QList<QRgb> colours;
    for (const Series& other : plot.series)
        if (other.style == series.style && !other.name.isEmpty() && !colours.contains(other.colour.rgb()))
            colours << other.colour.rgb();
    return std::max<int>(colours.indexOf(series.colour.rgb()), 0);
}

QPen penOf(const Series& series, int styleIndex, Appearance appearance)
{
    static const QList<QList<qreal>> dashes{{},
                                            {5, 1.5},
                                            {1.2, 1.2},
                                            {5, 1.2, 1.2, 1.2},
                                            {9, 1.5},
                                            {2.5, 1.2},
                                            {5, 1.2, 1.2, 1.2, 1.2, 1.2},
                                            {9, 1.5, 2.5, 1.5}};
    QPen pen(theme::adapt(appearance, series.colour), series.size > 0 ? series.size : 1.8, Qt::SolidLine, Qt::FlatCap,
             Qt::RoundJoin);
    if (series.style == Series::Style::DashedLine)
        pen.setDashPattern({3, 2.5});
    else if (const auto& pattern = dashes[styleIndex % dashes.size()]; !pattern.isEmpty())
        pen.setDashPattern(pattern);
    return pen;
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

QList<QPointF> areaBetween(QList<QPointF> lower, const QList<QPointF>& upper)
{
    std::ranges::reverse(lower);
    return upper + lower;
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
