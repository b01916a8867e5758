#include "core/numeric/learn/trees/ranked_columns.h"

#include <hwy/contrib/sort/vqsort.h>

#include <bit>

namespace nico {
namespace {

/// Maps floats to integers of the same order.
std::uint64_t orderedBits(float value)
{
    const auto bits = std::bit_cast<std::uint32_t>(value);
    return bits >> 31 ? ~bits : bits | 0x8000'0000U;
}

} // namespace

float RankedColumn::between(int low, int high) const
{
    const float middle = std::midpoint(distinct[low], distinct[high]);
    return middle < distinct[high] ? middle : distinct[low];
}

std::vector<RankedColumn> rankColumns(const Matrix& x)
{
    std::vector<RankedColumn> columns(x.columns());
    const hwy::Sorter sort;
    std::vector<std::uint64_t> keys(x.rows());
    for (int c = 0; c < x.columns(); ++c) {
        for (int r = 0; r < x.rows(); ++r)
            keys[r] = orderedBits(x(r, c)) << 32 | static_cast<std::uint32_t>(r);
        sort(keys.data(), keys.size(), hwy::SortAscending());
        RankedColumn& column = columns[c];
        column.ranks.resize(x.rows());
        for (const std::uint64_t key : keys) {
            const auto row = static_cast<int>(key & 0xFFFF'FFFF);
            if (column.distinct.empty() || x(row, c) != column.distinct.back())
                column.distinct.push_back(x(row, c));
            column.ranks[row] = column.distinct.size() - 1;
        }
    }
    return columns;
}

} // namespace nico
