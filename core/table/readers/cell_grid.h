#pragma once

#include "core/base/sequence.h"

#include <cstdint>
#include <string_view>

namespace nico {

/// The cells of a sheet as trimmed UTF-8, before anything is known of headers or types. Empty rows are not kept.
class CellGrid {
public:
    /// These throw past the limits on a table's size.
    void addCell(std::string_view text);
    void endRow(int line);
    /// A whole row at once, which is much quicker. It returns false and adds nothing unless the text is one line of
    /// ASCII in which quotes, if any, only stand around whole cells.
    bool tryAddSimpleRow(std::string_view text, char separator, int line);
    /// Between two rows. The other's lines count on from `linesAbove`.
    void append(CellGrid other, int linesAbove);

    [[nodiscard]] int rows() const { return sizeOf(m_rows); }
    [[nodiscard]] size_t size() const { return m_size; }
    [[nodiscard]] int line(int row) const { return m_rows[row].line; }
    /// Up to the last cell that is filled.
    [[nodiscard]] int width(int row) const { return m_rows[row].width; }
    /// With the empty cells at the row's end.
    [[nodiscard]] int fields(int row) const { return m_rows[row].fields; }
    [[nodiscard]] int filledCells(int row) const;

    /// Empty past the row's end.
    [[nodiscard]] std::string_view cell(int row, int column) const
    {
        const Row& place = m_rows[row];
        if (column >= place.width)
            return {};
        return m_blocks[place.block].cell(place.firstCell + column);
    }

    /// What separated the cells in a text file, which hints at the decimal mark; 0 for a spreadsheet.
    char separator = 0;

private:
    /// Grids that were filled on different threads are joined without copying their text. The limit on a file's size
    /// keeps the positions in range.
    struct Block {
        /// Each cell is followed by one byte that is no part of it.
        std::vector<char> text;
        std::vector<std::uint32_t> cellStarts{0};

        void add(std::string_view cell);
        void truncate(int cells);
        /// Turns the quotes around whole cells into spaces, from this cell on. Returns how many there were.
        int blankOutQuotes(int firstCell);
        [[nodiscard]] std::string_view cell(size_t index) const
        {
            const auto isBlank = [](unsigned char byte) { return byte <= ' '; };
            const char *first = text.data() + cellStarts[index], *end = text.data() + cellStarts[index + 1] - 1;
            while (first < end && isBlank(*first))
                ++first;
            while (first < end && isBlank(end[-1]))
                --end;
            return {first, end};
        }
    };
    struct Row {
        int block;
        int firstCell;
        int line;
        std::uint16_t width;
        std::uint16_t fields;
    };

    void addRow(const Row& row);

    std::vector<Block> m_blocks{1};
    std::vector<Row> m_rows;
    size_t m_size = 0;
    int m_cellsInRow = 0;
    int m_pendingEmptyCells = 0;
};

/// One column of some of a grid's rows.
struct ColumnCells {
    const CellGrid& grid;
    const std::vector<int>& rows;
    int column;

    [[nodiscard]] int size() const { return sizeOf(rows); }
    std::string_view operator[](int position) const { return grid.cell(rows[position], column); }
};

} // namespace nico
