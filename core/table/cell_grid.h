#pragma once

#include "core/base/sequence.h"

#include <cstdint>
#include <string>
#include <string_view>

namespace nico {

/// The cells of a sheet as trimmed UTF-8, before anything is known of headers or types. Empty rows are not kept.
class CellGrid {
public:
    /// Both throw past the limits on columns and rows.
    void addCell(std::string_view text);
    void endRow(int line);

    [[nodiscard]] int rows() const { return sizeOf(m_lines); }
    [[nodiscard]] size_t size() const { return m_cellStarts.size() - 1; }
    [[nodiscard]] int line(int row) const { return m_lines[row]; }
    /// Up to the last cell that is filled.
    [[nodiscard]] int width(int row) const { return static_cast<int>(m_rowStarts[row + 1] - m_rowStarts[row]); }
    /// With the empty cells at the row's end.
    [[nodiscard]] int fields(int row) const { return m_fields[row]; }
    [[nodiscard]] int filledCells(int row) const;

    /// Empty past the row's end.
    [[nodiscard]] std::string_view cell(int row, int column) const
    {
        if (column >= width(row))
            return {};
        const size_t index = m_rowStarts[row] + column;
        return {m_text.data() + m_cellStarts[index], m_cellStarts[index + 1] - m_cellStarts[index]};
    }

    /// What parted the cells in a text file, which hints at the decimal mark; 0 for a spreadsheet.
    char separator = 0;

private:
    std::string m_text;
    std::vector<std::uint32_t> m_cellStarts{0};
    std::vector<std::uint32_t> m_rowStarts{0};
    std::vector<int> m_lines;
    std::vector<int> m_fields;
    int m_emptyCellsWaiting = 0;
};

} // namespace nico
