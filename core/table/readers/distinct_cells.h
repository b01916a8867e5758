#pragma once

#include "core/base/sequence.h"

#include <QHash>

#include <string_view>

namespace nico {

/// A column's different texts, so that each is interpreted once however often it occurs.
struct DistinctCells {
    /// In the order in which they first occur.
    std::vector<std::string_view> texts;
    /// Each row's position in `texts`.
    std::vector<int> indexOfRow;

    template <class Cells>
    explicit DistinctCells(const Cells& cells)
    {
        indexOfRow.reserve(cells.size());
        for (int row = 0; row < sizeOf(cells); ++row)
            add(cells[row]);
    }

    /// A value for each row, from one for each text.
    [[nodiscard]] std::vector<double> perRow(const std::vector<double>& values) const
    {
        return pick(values, indexOfRow);
    }

private:
    void add(std::string_view cell);

    /// Positions in `texts`, counted from 1 so that a new entry is 0.
    QHash<QByteArrayView, int> m_numbers;
};

} // namespace nico
