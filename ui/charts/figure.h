#pragma once

// Charts as plain values. The same value is drawn on the screen and in a PDF.
#include "core/numeric/matrix.h"
#include "ui/theme/theme.h"

#include <QColor>
#include <QDate>
#include <QList>
#include <QPen>
#include <QPointF>
#include <QRectF>
#include <QStringList>

#include <optional>
#include <variant>

namespace nico {

struct Series {
    enum class Style { Line, DashedLine, Points, Area };

    Style style;
    QColor colour;
    /// In a line, a point whose y is NaN leaves a gap. Of an area, the outline.
    QList<QPointF> points;
    /// For the legend; empty to stay out of it.
    QString name;
    /// A line's width or a point's diameter in pixels; 0 for the usual.
    double size = 0;
};

struct Axis {
    QString title;
    /// Otherwise it fits the data.
    std::optional<std::pair<double, double>> range;
    /// Names for the positions 0, 1, 2 and so on, shown instead of numbers.
    QStringList categories;
    /// If valid, positions are days from this one.
    QDate firstDay;
};

struct Plot {
    QString title;
    Axis x;
    Axis y;
    std::vector<Series> series;
    /// For two axes of the same scale, whose diagonal means something.
    bool isSquare = false;
};

/// Between the labels of a number axis: 1, 2 or 5 times a power of ten, so that the span has four to eight steps.
double tickStep(double span);

/// Which of the plot's legend entries of that style has the series' colour, counted from 0. It chooses the dashes of
/// a line and the shape of a point, so that colour is not all that tells them apart.
int styleIndexOf(const Plot& plot, const Series& series);
QPen penOf(const Series& series, int styleIndex, Appearance appearance);

struct HeatMap {
    QString title;
    Axis columns;
    Axis rows;
    /// From -1 to 1.
    Matrix shades;
    /// Row by row.
    QStringList texts;
};

/// Boxes of text and the arrows between them. Places are shares of the figure's width and height.
struct Diagram {
    struct Box {
        QRectF place;
        QStringList lines;
    };
    QString title;
    std::vector<Box> boxes;
    /// Each ends downwards or to the right.
    std::vector<QList<QPointF>> arrows;
};

using Figure = std::variant<Plot, HeatMap, Diagram>;

const QString& titleOf(const Figure& figure);

/// Bars from zero, one for each point, as the outline of an area. `thickness` is in the units of x.
QList<QPointF> barOutline(const QList<QPointF>& tops, double thickness);
/// The area between two lines that run from left to right.
QList<QPointF> areaBetween(QList<QPointF> lower, const QList<QPointF>& upper);
/// Swaps x and y, which lays bars on their side.
QList<QPointF> transposed(QList<QPointF> points);
/// Adds a separate stroke to a line.
void addStroke(Series& line, QPointF from, QPointF to);
QColor faded(QColor colour, double opacity);

} // namespace nico
