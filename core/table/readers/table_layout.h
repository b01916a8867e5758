#pragma once

#include "core/table/readers/cell_grid.h"

#include <QStringList>

namespace nico {

/// Where the table lies in a sheet that may also have titles, a row of units, totals or a closing remark.
struct TableLayout {
    int header = 0;
    std::vector<int> dataRows;
    QStringList notes;
};

/// Throws if the sheet is empty or has no header.
TableLayout findLayout(const CellGrid& grid);

} // namespace nico
