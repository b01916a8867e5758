#include "core/table/cell_grid.h"

#include "core/table/table.h"
#include "core/text/text.h"

namespace nico {

void CellGrid::addCell(std::string_view text)
{
    std::string normalised;
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte > 127; }))
        text = normalised = toQt(text).normalized(QString::NormalizationForm_C).trimmed().toStdString();
    const auto isBlank = [](unsigned char byte) { return byte <= ' '; };
    while (!text.empty() && isBlank(text.front()))
        text.remove_prefix(1);
    while (!text.empty() && isBlank(text.back()))
        text.remove_suffix(1);
    if (text.empty()) {
        ++m_emptyCellsWaiting;
        return;
    }
    if (m_cellStarts.size() - m_rowStarts.back() + m_emptyCellsWaiting > mostTableColumns)
        fail(ErrorKind::BadInput, tr("The table has more than %1 columns.").arg(formatNumber(mostTableColumns)));
    if (m_text.size() + text.size() > INT32_MAX || size() > mostTableCells)
        fail(ErrorKind::BadInput,
             tr("The table has more than %1 cells, or 2 GB of text.").arg(formatNumber(mostTableCells)));
    for (; m_emptyCellsWaiting > 0; --m_emptyCellsWaiting)
        m_cellStarts.push_back(m_text.size());
    m_text += text;
    m_cellStarts.push_back(m_text.size());
}

void CellGrid::endRow(int line)
{
    const int emptyAtEnd = std::exchange(m_emptyCellsWaiting, 0);
    if (m_cellStarts.size() - 1 == m_rowStarts.back())
        return;
    if (rows() > mostTableRows)
        fail(ErrorKind::BadInput, tr("The table has more than %1 rows.").arg(formatNumber(mostTableRows)));
    m_rowStarts.push_back(m_cellStarts.size() - 1);
    m_lines.push_back(line);
    m_fields.push_back(width(rows() - 1) + emptyAtEnd);
}

int CellGrid::filledCells(int row) const
{
    return sizeOf(indicesWhere(width(row), [&](int column) { return !cell(row, column).empty(); }));
}

} // namespace nico
