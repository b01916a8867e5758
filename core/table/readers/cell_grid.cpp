#include "core/table/readers/cell_grid.h"

#include "core/base/text/text.h"
#include "core/table/table.h"

namespace nico {
namespace {

bool isAscii(std::string_view text)
{
    return std::accumulate(text.begin(), text.end(), 0, [](int bits, unsigned char byte) { return bits | byte; }) < 128;
}

} // namespace

void CellGrid::Block::add(std::string_view cell)
{
    text.insert(text.end(), cell.begin(), cell.end());
    text.push_back('\0');
    cellStarts.push_back(text.size());
}

void CellGrid::Block::truncate(int cells)
{
    cellStarts.resize(cells + 1);
    text.resize(cellStarts.back());
}

int CellGrid::Block::blankOutQuotes(int firstCell)
{
    int blanked = 0;
    for (int index = firstCell; index + 1 < sizeOf(cellStarts); ++index) {
        if (const auto quoted = cell(index); quoted.size() > 1 && quoted.front() == '"' && quoted.back() == '"') {
            text[&quoted.front() - text.data()] = text[&quoted.back() - text.data()] = ' ';
            blanked += 2;
        }
    }
    return blanked;
}

void CellGrid::addCell(std::string_view text)
{
    if (text.size() > maxCellBytes)
        fail(ErrorKind::BadInput, tr("A cell holds more than %1 bytes of text. It begins \"%2\".")
                                      .arg(formatNumber(maxCellBytes), toQt(text.substr(0, 40))));
    std::string normalised;
    if (!isAscii(text))
        text = normalised = toQt(text).normalized(QString::NormalizationForm_C).trimmed().toStdString();
    if (std::ranges::all_of(text, [](unsigned char byte) { return byte <= ' '; })) {
        ++m_pendingEmptyCells;
        return;
    }
    m_cellsInRow += m_pendingEmptyCells + 1;
    if (m_cellsInRow > maxTableColumns)
        checkTableSize(1, m_cellsInRow);
    for (; m_pendingEmptyCells > 0; --m_pendingEmptyCells)
        m_blocks.back().add({});
    m_blocks.back().add(text);
}

bool CellGrid::tryAddSimpleRow(std::string_view text, char separator, int line)
{
    while (text.ends_with('\n') || text.ends_with('\r'))
        text.remove_suffix(1);
    if (text.size() > maxCellBytes || text.find('\r') != text.npos || !isAscii(text))
        return false;
    Block& block = m_blocks.back();
    auto& starts = block.cellStarts;
    const int firstCell = sizeOf(starts) - 1;
    // Each position is written, and kept only after a separator: a branch here would be mispredicted at every cell.
    starts.resize(starts.size() + text.size() + 1);
    std::uint32_t position = starts[firstCell], *next = &starts[firstCell + 1];
    for (const char byte : text) {
        *next = ++position;
        next += byte == separator;
    }
    starts.resize(next - starts.data());
    block.add(text);

    const int fields = sizeOf(starts) - 1 - firstCell;
    if (text.find('"') != text.npos && block.blankOutQuotes(firstCell) != std::ranges::count(text, '"')) {
        block.truncate(firstCell);
        return false;
    }
    m_cellsInRow = fields;
    while (m_cellsInRow > 0 && block.cell(firstCell + m_cellsInRow - 1).empty())
        --m_cellsInRow;
    checkTableSize(1, m_cellsInRow);
    m_pendingEmptyCells = fields - m_cellsInRow;
    block.truncate(firstCell + m_cellsInRow);
    endRow(line);
    return true;
}

void CellGrid::endRow(int line)
{
    const int width = m_cellsInRow, fields = std::min(width + m_pendingEmptyCells, maxTableColumns);
    m_cellsInRow = m_pendingEmptyCells = 0;
    if (width > 0)
        addRow({.block = sizeOf(m_blocks) - 1,
                .firstCell = sizeOf(m_blocks.back().cellStarts) - 1 - width,
                .line = line,
                .width = static_cast<std::uint16_t>(width),
                .fields = static_cast<std::uint16_t>(fields)});
}

void CellGrid::append(CellGrid other, int linesAbove)
{
    for (Row row : other.m_rows) {
        row.block += sizeOf(m_blocks);
        row.line += linesAbove;
        addRow(row);
    }
    std::ranges::move(other.m_blocks, std::back_inserter(m_blocks));
}

void CellGrid::addRow(const Row& row)
{
    // Checked first, so that one row more is let in for the header.
    checkTableSize(rows(), static_cast<qint64>(m_size / std::max(rows(), 1)));
    m_rows.push_back(row);
    m_size += row.width;
}

int CellGrid::filledCells(int row) const
{
    return sizeOf(indicesWhere(width(row), [&](int column) { return !cell(row, column).empty(); }));
}

} // namespace nico
