#pragma once

#include "core/table/readers/cell_grid.h"
#include "core/table/table.h"

namespace nico {

/// The decimal marks that some cell leaves no doubt about.
struct DecimalMarks {
    bool point = false;
    bool comma = false;
};

/// A column of numbers, and its other reading if the decimal mark alone decides between two.
struct NumberColumn {
    Column column;
    std::vector<double> withDecimalComma;
    /// The first cell that has the two readings.
    std::string_view ambiguousCell;
    DecimalMarks certainMarks;

    /// Empty unless each cell is a number or missing.
    static std::optional<NumberColumn> read(const QString& name, const ColumnCells& cells, std::optional<char> mark);

    /// Decides numbers like 1,234 or 1.234 by the marks of all the file's columns, and returns whether they do.
    bool resolveDecimalMark(DecimalMarks inFile, char separator);
};

QString describeDoubtfulMark(const QString& column, int line, std::string_view cell);

/// The unit, if the first value has one typed after it, as in "64 bpm".
std::string unitOf(const ColumnCells& cells);

} // namespace nico
