#pragma once

#include "core/table/readers/cell_grid.h"

#include <optional>

namespace nico {

/// Where the table lies in a sheet, as rows of its grid.
struct TableLayout {
    std::optional<int> header;
    /// Units, or further headings.
    std::vector<int> unitRows;
    std::vector<int> dataRows;
    /// Totals and remarks.
    std::vector<int> closingRows;
};

/// A `headerLine` of 0 says that there is no header. Throws if the sheet is empty.
TableLayout findLayout(const CellGrid& grid, std::optional<int> headerLine);

} // namespace nico
