#include "ui/charts/chart_builder.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "ui/theme/theme.h"

#include <QAreaSeries>
#include <QCategoryAxis>
#include <QChart>
#include <QFontMetricsF>
#include <QGraphicsLayout>
#include <QGraphicsSimpleTextItem>
#include <QLineSeries>
#include <QScatterSeries>

namespace nico {
namespace {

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

/// Qt Charts reads labels as HTML, and drops one that repeats.
QString uniqueLabel(const QString& html, int position)
{
    return html + u"<!--%1-->"_s.arg(position);
}

QValueAxis* makeDateAxis(QDate firstDay, std::pair<double, double> range, double width)
{
    auto* axis = new QCategoryAxis;
    axis->setLabelsPosition(QCategoryAxis::AxisLabelsPositionOnValue);
    axis->setStartValue(range.first - 1);
    const double days = range.second - range.first;
    const DateStyle style = days > 330 ? DateStyle::Whole : DateStyle::NoYear;
    const double labelWidth = style == DateStyle::Whole ? 115 : 75, plotWidth = std::max(width - 50, 100.0);
    const double daysPerLabel = days * labelWidth / plotWidth;
    const bool onMondays = days > 20;
    const int unit = onMondays ? 7 : 1, step = unit * static_cast<int>(std::ceil(daysPerLabel / unit));
    int day = static_cast<int>(std::ceil(range.first));
    while (onMondays && firstDay.addDays(day).dayOfWeek() > Qt::Monday)
        ++day;
    // A label nearer to the right edge would be cut.
    for (; day <= range.second - daysPerLabel / 3; day += step)
        axis->append(uniqueLabel(formatDate(firstDay.addDays(day), style), day), day);
    return axis;
}

QValueAxis* makeNumberAxis(std::pair<double, double> range)
{
    auto* axis = new QValueAxis;
    axis->setTickType(QValueAxis::TicksDynamic);
    const auto updateTicks = [axis](double low, double high) {
        const double step = tickStep(std::max(high - low, 1e-9));
        const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-6)));
        axis->setTickInterval(step);
        // Just above zero, since rounding could otherwise label it "-0.0".
        axis->setTickAnchor(step * 1e-9);
        axis->setLabelFormat(u"%.%1f"_s.arg(decimals));
    };
    QObject::connect(axis, &QValueAxis::rangeChanged, axis, updateTicks);
    updateTicks(range.first, range.second);
    return axis;
}

QValueAxis* makeCategoryAxis(const QStringList& categories)
{
    auto* axis = new QCategoryAxis;
    axis->setStartValue(-0.5);
    for (int i = 0; i < sizeOf(categories); ++i)
        axis->append(uniqueLabel(categories[i].toHtmlEscaped(), i), i + 0.5);
    axis->setGridLineVisible(false);
    return axis;
}

QValueAxis* makeAxis(const Axis& axis, std::pair<double, double> range, Appearance appearance, double width)
{
    QValueAxis* result = nullptr;
    if (axis.firstDay.isValid())
        result = makeDateAxis(axis.firstDay, range, width);
    else
        result = axis.categories.isEmpty() ? makeNumberAxis(range) : makeCategoryAxis(axis.categories);
    result->setRange(range.first, range.second);
    result->setTruncateLabels(false);
    result->setTitleText(axis.title.toHtmlEscaped());
    result->setTitleFont(theme::font(11));
    result->setTitleBrush(theme::adapt(appearance, theme::mutedInk));
    result->setLabelsFont(theme::font(11));
    result->setLabelsColor(theme::adapt(appearance, theme::mutedInk));
    result->setGridLineColor(theme::adapt(appearance, faded(theme::rule, 0.65)));
    result->setLinePenColor(theme::adapt(appearance, theme::rule));
    return result;
}

QAbstractSeries* makePoints(const QList<QPointF>& points, QColor colour, double size, int styleIndex)
{
    constexpr std::array shapes{QScatterSeries::MarkerShapeCircle, QScatterSeries::MarkerShapeRectangle,
                                QScatterSeries::MarkerShapeTriangle, QScatterSeries::MarkerShapeRotatedRectangle};
    auto* scatter = new QScatterSeries;
    scatter->replace(points);
    scatter->setMarkerShape(shapes[styleIndex % shapes.size()]);
    scatter->setMarkerSize(size);
    scatter->setBrush(colour);
    scatter->setPen(Qt::NoPen);
    return scatter;
}

std::vector<QAbstractSeries*> makeSeries(const Series& series, int styleIndex, Appearance appearance)
{
    if (series.style == Series::Style::Area) {
        auto* area = new QAreaSeries;
        auto* outline = new QLineSeries(area);
        auto* closing = new QLineSeries(area);
        outline->replace(series.points);
        closing->replace(series.points.mid(0, 1) + series.points.mid(0, 1));
        area->setUpperSeries(outline);
        area->setLowerSeries(closing);
        area->setBrush(theme::adapt(appearance, series.colour));
        area->setPen(Qt::NoPen);
        return {area};
    }
    std::vector<QAbstractSeries*> parts;
    QList<QPointF> run, isolated;
    const QPen pen = penOf(series, styleIndex, appearance);
    for (const QPointF& point : series.points + QList{QPointF(missingValue, missingValue)}) {
        if (std::isfinite(point.x()) && std::isfinite(point.y())) {
            run << point;
            continue;
        }
        if (series.style == Series::Style::Points || run.size() < 2) {
            isolated += run;
        } else {
            auto* line = new QLineSeries;
            line->replace(run);
            line->setPen(pen);
            parts.push_back(line);
        }
        run.clear();
    }
    const double markerSize = series.size > 0 ? series.size : 8;
    const double size = series.style == Series::Style::Points ? markerSize : 2 * pen.widthF();
    if (!isolated.isEmpty())
        parts.push_back(makePoints(isolated, pen.color(), size, styleIndex));
    return parts;
}

/// Qt Charts cuts off what does not fit into two fifths of the width, so the names of rows are set in the margin.
void labelRows(QChart* chart, QValueAxis* axis, const QStringList& names, Appearance appearance, double chartWidth)
{
    constexpr double gap = 2, largestShare = 0.62;
    const QFontMetricsF metrics(theme::font(11));
    std::vector<QGraphicsSimpleTextItem*> labels;
    double widest = 0;
    for (const QString& name : names) {
        const QString text = metrics.elidedText(name.simplified(), Qt::ElideMiddle, largestShare * chartWidth);
        labels.push_back(new QGraphicsSimpleTextItem(text, chart));
        labels.back()->setFont(theme::font(11));
        labels.back()->setBrush(theme::adapt(appearance, theme::mutedInk));
        widest = std::max(widest, labels.back()->boundingRect().width());
    }
    axis->setLabelsVisible(false);
    chart->setMargins(chart->margins() + QMargins(static_cast<int>(widest + 4 * gap), 0, 0, 0));
    const auto place = [=] {
        const QRectF area = chart->plotArea();
        for (int row = 0; row < sizeOf(labels); ++row) {
            const double share = (row - axis->min()) / (axis->max() - axis->min());
            const QRectF text = labels[row]->boundingRect();
            labels[row]->setPos(area.left() - 3 * gap - text.width(),
                                area.bottom() - share * area.height() - text.height() / 2);
            labels[row]->setVisible(share >= 0 && share <= 1);
        }
    };
    QObject::connect(chart, &QChart::plotAreaChanged, chart, place);
    QObject::connect(axis, &QValueAxis::rangeChanged, chart, place);
}

/// Takes longer steps until the numbers along a narrow plot no longer touch.
void spaceNumbers(QValueAxis& axis, double plotWidth)
{
    const double span = axis.max() - axis.min();
    const QString longest =
        QString::asprintf(qPrintable(axis.labelFormat()), std::abs(axis.min()) > axis.max() ? axis.min() : axis.max());
    const double needed = QFontMetricsF(axis.labelsFont()).horizontalAdvance(longest) + 10;
    while (axis.tickInterval() < span / 2 && axis.tickInterval() / span * plotWidth < needed)
        axis.setTickInterval(2 * axis.tickInterval());
}

void makeSquare(QChart& chart)
{
    const auto excess = static_cast<int>(chart.plotArea().width() - chart.plotArea().height());
    chart.setMargins(chart.margins() + QMargins(0, 0, std::max(excess, 0), std::max(-excess, 0)));
    chart.layout()->activate();
}

} // namespace

std::unique_ptr<QChart> buildChart(const Plot& plot, Appearance appearance, QSizeF size)
{
    const double width = size.width();
    auto chart = std::make_unique<QChart>();
    chart->legend()->hide();
    chart->setBackgroundVisible(false);
    chart->setMargins({0, 4, 8, 0});
    chart->layout()->setContentsMargins(0, 0, 0, 0);
    chart->setLocalizeNumbers(true);
    const auto xRange = rangeOf(plot.x, plot, true), yRange = rangeOf(plot.y, plot, false);
    QValueAxis *x = makeAxis(plot.x, xRange, appearance, width), *y = makeAxis(plot.y, yRange, appearance, width);
    chart->addAxis(x, Qt::AlignBottom);
    chart->addAxis(y, Qt::AlignLeft);
    for (const Series& series : plot.series) {
        for (QAbstractSeries* part : makeSeries(series, styleIndexOf(plot, series), appearance)) {
            part->setName(series.name);
            chart->addSeries(part);
            part->attachAxis(x);
            part->attachAxis(y);
        }
    }
    x->setRange(xRange.first, xRange.second);
    y->setRange(yRange.first, yRange.second);
    if (!plot.y.categories.isEmpty())
        labelRows(chart.get(), y, plot.y.categories, appearance, width);
    chart->resize(size);
    chart->layout()->activate();
    if (plot.isSquare)
        makeSquare(*chart);
    if (plot.x.categories.isEmpty() && !plot.x.firstDay.isValid())
        spaceNumbers(*x, chart->plotArea().width());
    return chart;
}

} // namespace nico
