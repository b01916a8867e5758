#pragma once

#include "core/base/progress.h"
#include "core/table/readers/cell_grid.h"

#include <QByteArray>

namespace nico {

/// UTF-8, or UTF-16 or UTF-32 with a byte-order mark; separated by commas, semicolons, tabs or bars.
CellGrid readCsvCells(const QByteArray& bytes, const Progress& progress = {});

} // namespace nico
