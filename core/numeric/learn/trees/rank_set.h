#pragma once

#include "core/numeric/bits.h"

#include <algorithm>
#include <utility>
#include <vector>

namespace nico {

/// A set of ranks that is emptied in ascending order, at a cost that follows its size. It stands in for sorting.
class RankSet {
public:
    /// Adds `rankOf(item)`, which is below `ranks`, for each item.
    template <class Items, class RankOf>
    void fill(size_t ranks, const Items& items, const RankOf& rankOf)
    {
        m_shift = std::bit_width((ranks - 1) / (64 * 64));
        m_words.resize(std::max(m_words.size(), size_t{64} << m_shift));
        std::uint64_t groups = 0, *words = m_words.data();
        const int groupShift = 6 + m_shift;
        for (const auto& item : items) {
            const std::uint32_t rank = rankOf(item);
            words[rank / 64] |= std::uint64_t{1} << rank % 64;
            groups |= std::uint64_t{1} << (rank >> groupShift);
        }
        m_groups = groups;
    }

    template <class Visit>
    void drain(const Visit& visit)
    {
        forEachBit(m_groups, [&](int group) {
            for (int w = group << m_shift; w < (group + 1) << m_shift; ++w)
                forEachBit(std::exchange(m_words[w], 0), [&](int bit) { visit(64 * w + bit); });
        });
    }

private:
    /// A bit for each rank.
    std::vector<std::uint64_t> m_words;
    /// A bit for each run of 2^`m_shift` words that is not empty.
    std::uint64_t m_groups = 0;
    int m_shift = 0;
};

} // namespace nico
