#pragma once

#include "core/base/progress.h"
#include "core/table/readers/cell_grid.h"

#include <QStringList>

namespace nico {

/// UTF-8, or UTF-16 or UTF-32 with a byte-order mark; parted by commas, semicolons, tabs or bars.
CellGrid readCsvCells(const QByteArray& bytes, const Progress& progress = {});

/// One line of CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it.
QByteArray csvLine(const QStringList& cells);

} // namespace nico
