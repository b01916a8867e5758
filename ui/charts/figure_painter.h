#pragma once

#include "ui/charts/figure.h"

#include <QRectF>

class QPainter;

namespace nico {

/// The title and the legend. Returns the part of `area` that is left below them; with no painter it only measures.
QRectF paintCaption(QPainter* painter, const QRectF& area, const Figure& figure,
                    Appearance appearance = Appearance::Light);

/// The whole figure, as vectors.
void paintFigure(QPainter& painter, const QRectF& area, const Figure& figure,
                 Appearance appearance = Appearance::Light);

} // namespace nico
