#include "ui/charts/chart_builder.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "ui/theme/theme.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QGraphicsLayout>
#include <QLineSeries>
#include <QScatterSeries>

namespace nico {
namespace {

/// 1, 2 or 5 times a power of ten, so that the span has four to eight steps.
double tickStep(double span)
{
    const double power = std::pow(10, std::floor(std::log10(span / 3.5)));
    const double ratio = span / 3.5 / power;
    return power * (ratio >= 5 ? 5 : ratio >= 2 ? 2 : 1);
}

std::pair<double, double> rangeOf(const Axis& axis, const Plot& plot, bool horizontal)
{
    if (axis.range)
        return *axis.range;
    if (!axis.categories.isEmpty())
        return {-0.5, sizeOf(axis.categories) - 0.5};
    std::vector<double> values;
    for (const Series& series : plot.series)
        for (const QPointF& point : series.points)
            values.push_back(horizontal ? point.x() : point.y());
    const Summary all = summarise(values);
    if (all.count == 0)
        return {0, 1};
    const double span = all.highest > all.lowest ? all.highest - all.lowest : std::max(std::abs(all.mean) / 10, 1.0);
    return {all.lowest == 0 ? 0 : all.lowest - span / 20, all.highest + span / 20};
}

QValueAxis* makeAxis(const Axis& axis, std::pair<double, double> range, Look look, double width)
{
    QValueAxis* result = nullptr;
    if (axis.firstDay.isValid()) {
        auto* dates = new QCategoryAxis;
        dates->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
        dates->setStartValue(range.first - 1);
        const double days = range.second - range.first;
        const DateStyle style = days > 330 ? DateStyle::Whole : DateStyle::NoYear;
        const double daysPerLabel = days * (style == DateStyle::Whole ? 115 : 75) / std::max(width - 50, 100.0);
        const int unit = days > 20 ? 7 : 1, step = unit * static_cast<int>(std::ceil(daysPerLabel / unit));
        // Mondays, unless the span is short, but for one so near the right edge that its label would be cut.
        const int first = static_cast<int>(std::ceil(range.first));
        for (int day = first + (8 - axis.firstDay.addDays(first).dayOfWeek()) % unit;
             day <= range.second - daysPerLabel / 3; day += step)
            dates->append(formatDate(axis.firstDay.addDays(day), style) + u"<!--%1-->"_s.arg(day), day);
        result = dates;
    } else if (axis.categories.isEmpty()) {
        result = new QValueAxis;
        result->setTickType(QValueAxis::TicksDynamic);
        const auto retick = [result](double low, double high) {
            const double step = tickStep(std::max(high - low, 1e-9));
            result->setTickInterval(step);
            // A hair above zero, since rounding could otherwise label it "-0.0".
            result->setTickAnchor(step * 1e-9);
            result->setLabelFormat(u"%.%1f"_s.arg(std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-6)))));
        };
        QObject::connect(result, &QValueAxis::rangeChanged, result, retick);
        retick(range.first, range.second);
    } else {
        auto* named = new QCategoryAxis;
        named->setStartValue(-0.5);
        // Qt Charts reads labels as HTML, and drops one that repeats.
        for (int i = 0; i < sizeOf(axis.categories); ++i)
            named->append(axis.categories[i].toHtmlEscaped() + u"<!--%1-->"_s.arg(i), i + 0.5);
        named->setGridLineVisible(false);
        result = named;
    }
    result->setRange(range.first, range.second);
    result->setTruncateLabels(false);
    result->setTitleText(axis.title.toHtmlEscaped());
    result->setTitleFont(theme::font(11));
    result->setTitleBrush(theme::in(look, theme::mutedInk));
    result->setLabelsFont(theme::font(11));
    result->setLabelsColor(theme::in(look, theme::mutedInk));
    result->setGridLineColor(theme::in(look, faded(theme::rule, 0.65)));
    result->setLinePenColor(theme::in(look, theme::rule));
    return result;
}

QAbstractSeries* makePoints(const QList<QPointF>& points, QColor colour, double size, int variant)
{
    constexpr std::array shapes{QScatterSeries::MarkerShapeCircle, QScatterSeries::MarkerShapeRectangle,
                                QScatterSeries::MarkerShapeTriangle, QScatterSeries::MarkerShapeRotatedRectangle};
    auto* scatter = new QScatterSeries;
    scatter->replace(points);
    scatter->setMarkerShape(shapes[variant % shapes.size()]);
    scatter->setMarkerSize(size);
    scatter->setBrush(colour);
    scatter->setPen(Qt::NoPen);
    return scatter;
}

std::vector<QAbstractSeries*> makeSeries(const Series& series, int variant, Look look)
{
    if (series.style == Series::Style::Area) {
        auto* area = new QAreaSeries;
        auto* outline = new QLineSeries(area);
        auto* closing = new QLineSeries(area);
        outline->replace(series.points);
        closing->replace(series.points.mid(0, 1) + series.points.mid(0, 1));
        area->setUpperSeries(outline);
        area->setLowerSeries(closing);
        area->setBrush(theme::in(look, series.colour));
        area->setPen(Qt::NoPen);
        return {area};
    }
    std::vector<QAbstractSeries*> parts;
    QList<QPointF> run, alone;
    const QPen pen = penOf(series, variant, look);
    for (const QPointF& point : series.points + QList{QPointF(missingValue, missingValue)}) {
        if (std::isfinite(point.x()) && std::isfinite(point.y())) {
            run << point;
        } else if (series.style == Series::Style::Points || run.size() < 2) {
            alone += std::exchange(run, {});
        } else {
            auto* line = new QLineSeries;
            line->replace(std::exchange(run, {}));
            line->setPen(pen);
            parts.push_back(line);
        }
    }
    if (!alone.isEmpty())
        parts.push_back(makePoints(alone, pen.color(),
                                   series.style != Series::Style::Points ? 2 * pen.widthF()
                                   : series.size > 0                     ? series.size
                                                                         : 8,
                                   variant));
    return parts;
}

} // namespace

std::unique_ptr<QChart> buildChart(const Plot& plot, Look look, double width)
{
    auto chart = std::make_unique<QChart>();
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({0, 4, 8, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setLocalizeNumbers(true);
    const auto xRange = rangeOf(plot.x, plot, true), yRange = rangeOf(plot.y, plot, false);
    QValueAxis *x = makeAxis(plot.x, xRange, look, width), *y = makeAxis(plot.y, yRange, look, width);
    chart->addAxis(x, Qt::AlignBottom);
    chart->addAxis(y, Qt::AlignLeft);
    for (const Series& series : plot.series) {
        for (QAbstractSeries* part : makeSeries(series, variantOf(plot, series), look)) {
            part->setName(series.name);
            chart->addSeries(part);
            part->attachAxis(x);
            part->attachAxis(y);
        }
    }
    x->setRange(xRange.first, xRange.second);
    y->setRange(yRange.first, yRange.second);
    return chart;
}

} // namespace nico
