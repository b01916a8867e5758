#pragma once

#include "ui/charts/figure.h"

#include <memory>

class QChart;

namespace nico {

/// The plot's axes and series as a Qt chart that is laid out at that size, without title and legend.
std::unique_ptr<QChart> buildChart(const Plot& plot, Appearance appearance, QSizeF size);

} // namespace nico
