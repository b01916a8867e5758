#pragma once

#include "core/base/progress.h"
#include "core/table/readers/cell_grid.h"

#include <QByteArray>

namespace nico {

/// Separated by commas, semicolons, tabs or bars. A byte-order mark overrules the encoding, whose default is UTF-8.
CellGrid readCsvCells(const QByteArray& bytes, const Progress& progress = {}, const QString& encoding = {});

} // namespace nico
