#pragma once

#include "core/base/progress.h"
#include "core/table/readers/cell_grid.h"
#include "core/table/table.h"

namespace nico {

/// Finds the table in a sheet and gives each column its type. What is ambiguous or mixed becomes that column's
/// `problem`, so that it stops only the work that needs the column.
Table tableFromCells(const CellGrid& grid, const Progress& progress = {}, CellText text = CellText::Dropped);

/// The column as it would be typed if its present values were read from a file.
Column withInferredType(const Column& column, const std::vector<int>& lines);

/// A column of categories or text. Labels that differ only in letter case, spacing or a closing full stop are one.
Column labelledColumn(const QString& name, const std::vector<std::string_view>& cells);

} // namespace nico
