#include "ui/charts/figure_painter.h"

#include "ui/charts/chart_builder.h"
#include "ui/theme/theme.h"

#include <QChart>
#include <QGraphicsLayout>
#include <QGraphicsScene>
#include <QPainter>

namespace nico {
namespace {

void paintElided(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text)
{
    painter.drawText(box, static_cast<int>(alignment | Qt::AlignVCenter),
                     QFontMetricsF(painter.font()).elidedText(text.simplified(), Qt::ElideRight, box.width() + 0.5));
}

/// Text that reads upwards, filling `box`.
void paintRotated(QPainter& painter, const QRectF& box, Qt::Alignment alignment, const QString& text)
{
    painter.save();
    painter.translate(box.bottomLeft());
    painter.rotate(-90);
    paintElided(painter, {0, 0, box.height(), box.width()}, alignment, text);
    painter.restore();
}

void paintSwatch(QPainter& painter, QPointF centre, const Series& series, int styleIndex, Appearance appearance)
{
    QPen pen = penOf(series, styleIndex, appearance);
    if (series.style == Series::Style::Line || series.style == Series::Style::DashedLine) {
        pen.setWidthF(1.8);
        painter.setPen(pen);
        painter.drawLine(centre - QPointF(11, 0), centre + QPointF(11, 0));
        return;
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(pen.color());
    // As the chart's markers: a circle, a square, a triangle and a diamond.
    const int shape = series.style == Series::Style::Area ? 1 : styleIndex % 4;
    const std::array<QPolygonF, 3> corners{QPolygonF(QRectF(-4.5, -4.5, 9, 9)),
                                           QPolygonF({{-5, 4.5}, {5, 4.5}, {0, -5}}),
                                           QPolygonF({{-5.5, 0}, {0, 5.5}, {5.5, 0}, {0, -5.5}})};
    if (shape == 0)
        painter.drawEllipse(centre, 4.5, 4.5);
    else
        painter.drawPolygon(corners[shape - 1].translated(centre));
}

double widestOf(const QStringList& texts, const QFont& font)
{
    double widest = 0;
    for (const QString& text : texts)
        widest = std::max(widest, QFontMetricsF(font).horizontalAdvance(text));
    return widest + 8;
}

void paintHeatMap(QPainter& painter, const QRectF& area, const HeatMap& map, Appearance appearance)
{
    constexpr double lineHeight = 18;
    const QFont font = theme::font(11);
    const int rows = map.shades.rows(), columns = map.shades.columns();
    const double titleSpace = map.rows.title.isEmpty() ? 0 : lineHeight;
    const double left = titleSpace + std::min(widestOf(map.rows.categories, font), area.width() / 3);
    // On a wide screen a few cells would stretch into bars.
    const double cellWidth =
        std::min((area.width() - left) / columns,
                 std::max(1.25 * area.height() / rows, widestOf(map.columns.categories + map.texts, font)));
    const bool isRotated = widestOf(map.columns.categories, font) - 6 > cellWidth;
    const double labelHeight =
        isRotated ? std::min(widestOf(map.columns.categories, font), area.height() / 3) : lineHeight;
    const QRectF cells =
        QRectF(area.left() + left, area.top() + 2, cellWidth * columns, area.height() - 2 - labelHeight - titleSpace);
    const double cellHeight = cells.height() / rows;

    painter.setFont(font);
    painter.setPen(theme::adapt(appearance, theme::mutedInk));
    paintRotated(painter, {area.left(), cells.top(), lineHeight, cells.height()}, Qt::AlignHCenter, map.rows.title);
    paintElided(painter, {cells.left(), area.bottom() - lineHeight, cells.width(), lineHeight}, Qt::AlignHCenter,
                map.columns.title);
    for (int r = 0; r < rows; ++r)
        paintElided(painter,
                    {area.left() + titleSpace, cells.top() + r * cellHeight, left - titleSpace - 6, cellHeight},
                    Qt::AlignRight, map.rows.categories[r]);
    for (int c = 0; c < columns; ++c) {
        const QRectF box(cells.left() + c * cellWidth, cells.bottom() + 2, cellWidth, labelHeight - 2);
        if (isRotated)
            paintRotated(painter, box, Qt::AlignRight, map.columns.categories[c]);
        else
            paintElided(painter, box, Qt::AlignHCenter, map.columns.categories[c]);
    }
    const bool textFits = widestOf(map.texts, font) - 6 < cellWidth && cellHeight > 12;
    if (const QFont large = theme::font(16); widestOf(map.texts, large) < cellWidth && cellHeight > 50)
        painter.setFont(large);
    for (int r = 0; r < rows; ++r) {
        for (int c = 0; c < columns; ++c) {
            const float shade = std::isnan(map.shades(r, c)) ? 0 : map.shades(r, c);
            const QRectF cell(cells.left() + c * cellWidth, cells.top() + r * cellHeight, cellWidth - 1.5,
                              cellHeight - 1.5);
            painter.fillRect(cell, theme::adapt(appearance, theme::surface));
            painter.fillRect(cell, theme::adapt(appearance, faded(shade < 0 ? theme::seriesColour(1) : theme::accent,
                                                                  std::min(std::abs(shade), 1.0F))));
            painter.setPen(theme::adapt(appearance, std::abs(shade) > 0.65 ? theme::paper : theme::ink));
            if (textFits)
                painter.drawText(cell, Qt::AlignCenter, map.texts[r * columns + c]);
        }
    }
}

void paintDiagram(QPainter& painter, const QRectF& area, const Diagram& diagram, Appearance appearance)
{
    const QTransform toArea(area.width() - 2, 0, 0, area.height() - 2, area.left() + 1, area.top() + 1);
    const QColor lineColour = theme::adapt(appearance, theme::mutedInk);
    for (const QList<QPointF>& arrow : diagram.arrows) {
        const QPolygonF path = toArea.map(QPolygonF(arrow));
        const bool isDownwards = path.back().y() > path[path.size() - 2].y();
        const QList<QPointF> head{{0, 0}, {-3.5, -7}, {3.5, -7}};
        painter.setPen(QPen(lineColour, 1));
        painter.drawPolyline(path);
        painter.setBrush(lineColour);
        painter.drawPolygon(QPolygonF(isDownwards ? head : transposed(head)).translated(path.back()));
    }
    painter.setFont(theme::font(12));
    for (const auto& [place, lines] : diagram.boxes) {
        const QRectF box = toArea.mapRect(place);
        painter.setPen(QPen(theme::adapt(appearance, theme::rule), 1));
        painter.setBrush(theme::adapt(appearance, theme::surface));
        painter.drawRoundedRect(box, 4, 4);
        painter.setPen(theme::adapt(appearance, theme::ink));
        painter.drawText(box.adjusted(4, 1, -4, -1), Qt::AlignCenter | Qt::TextWordWrap, lines.join(u'\n'));
    }
}

void paintPlot(QPainter& painter, const QRectF& area, const Plot& plot, Appearance appearance)
{
    QGraphicsScene scene;
    QChart* chart = buildChart(plot, appearance, area.size()).release();
    scene.addItem(chart);
    chart->resize(area.size());
    chart->layout()->activate();
    // Qt Charts would fill a dashed line with whatever brush is set.
    painter.setBrush(Qt::NoBrush);
    scene.render(&painter, area, QRectF({}, area.size()));
}

} // namespace

QRectF paintCaption(QPainter* painter, const QRectF& area, const Figure& figure, Appearance appearance)
{
    constexpr double titleHeight = 22, legendHeight = 17, swatchWidth = 27, gap = 12;
    const QFont font = theme::font(11);
    if (painter) {
        painter->setFont(theme::font(12, QFont::DemiBold));
        painter->setPen(theme::adapt(appearance, theme::ink));
        paintElided(*painter, {area.topLeft(), QSizeF(area.width(), titleHeight)}, Qt::AlignLeft, titleOf(figure));
        painter->setFont(font);
    }
    // The legend flows over as many lines as it needs, which Qt Charts' own does not.
    QRectF entry(area.right(), area.top() + titleHeight - legendHeight, 0, legendHeight);
    const auto* plot = std::get_if<Plot>(&figure);
    for (const Series& series : plot ? std::span(plot->series) : std::span<const Series>()) {
        if (series.name.isEmpty())
            continue;
        entry.moveLeft(entry.right() + gap);
        entry.setWidth(std::min(swatchWidth + QFontMetricsF(font).horizontalAdvance(series.name), area.width()));
        if (entry.right() > area.right())
            entry.moveTopLeft({area.left(), entry.bottom()});
        if (painter) {
            paintSwatch(*painter, {entry.left() + 11, entry.center().y()}, series, styleIndexOf(*plot, series),
                        appearance);
            painter->setPen(theme::adapt(appearance, theme::mutedInk));
            paintElided(*painter, entry.adjusted(swatchWidth, 0, 2, 0), Qt::AlignLeft, series.name);
        }
    }
    return area.adjusted(0, entry.bottom() - area.top(), 0, 0);
}

void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure, Appearance appearance)
{
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF body = paintCaption(&painter, area, figure, appearance);
    if (const auto* plot = std::get_if<Plot>(&figure))
        paintPlot(painter, body, *plot, appearance);
    else if (const auto* map = std::get_if<HeatMap>(&figure))
        paintHeatMap(painter, body, *map, appearance);
    else
        paintDiagram(painter, body, std::get<Diagram>(figure), appearance);
    painter.restore();
}

} // namespace nico
