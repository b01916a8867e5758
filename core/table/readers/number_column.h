#pragma once

#include "core/table/readers/cell_grid.h"
#include "core/table/table.h"

namespace nico {

/// A column of numbers, and its other reading if the decimal mark alone decides between two.
struct NumberColumn {
    Column column;
    std::vector<double> withDecimalComma;
    /// The first cell that has the two readings.
    std::string_view doubtfulCell;
    char provenMark = 0;

    /// Empty unless each cell is a number or missing.
    static std::optional<NumberColumn> read(const QString& name, const ColumnCells& cells);

    /// Settles numbers like 1,234 or 1.234 by the marks that the file's columns prove, or else sets the problem.
    void settleMark(std::string_view provenMarks, char separator);
};

/// The unit, if the first value has one typed after it, as in "64 bpm".
std::string unitOf(const ColumnCells& cells);

} // namespace nico
