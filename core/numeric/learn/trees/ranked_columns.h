#pragma once

#include "core/numeric/matrix.h"

#include <cstdint>

namespace nico {

/// A column with each value replaced by its rank among the distinct values, which is all that a tree needs.
struct RankedColumn {
    std::vector<float> distinct;
    std::vector<std::uint32_t> ranks;

    /// How many rows have each rank.
    [[nodiscard]] std::vector<int> counts() const { return tally({ranks.begin(), ranks.end()}, sizeOf(distinct)); }
    /// A threshold that parts the values of rank `low` from those of the higher rank `high`.
    [[nodiscard]] float between(int low, int high) const;
};

std::vector<RankedColumn> rankColumns(const Matrix& x);

} // namespace nico
