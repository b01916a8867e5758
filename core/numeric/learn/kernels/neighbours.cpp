#include "core/numeric/learn/kernels/neighbours.h"

#include "core/numeric/bits.h"

#include <bit>
#include <cmath>
#include <limits>

namespace nico {
namespace {

float normOf(std::span<const float> point)
{
    return std::max(std::sqrt(std::inner_product(point.begin(), point.end(), point.begin(), 0.0F)), 1e-12F);
}

simd::Term termOf(Distance distance)
{
    using enum simd::Term;
    return PerValue<Distance, simd::Term>{{SquaredDifference, AbsoluteDifference, CubedDifference, Product}}[distance];
}

float distanceFromSum(Distance distance, float sum)
{
    if (distance == Distance::Euclidean)
        return std::sqrt(sum);
    return distance == Distance::Minkowski ? std::cbrt(sum) : sum;
}

/// Orders `rows` so that each block of them is a leaf, and appends the leaves' boxes.
void sortIntoLeaves(const Matrix& points, std::span<int> rows, Matrix& lows, Matrix& highs)
{
    std::vector low(points.row(rows.front()).begin(), points.row(rows.front()).end()), high = low;
    // A sample tells well enough which way a branch is widest.
    const int step = sizeOf(rows) <= simd::block ? 1 : sizeOf(rows) / (simd::block / 2);
    for (int i = 0; i < sizeOf(rows); i += step) {
        for (int c = 0; c < points.columns(); ++c) {
            low[c] = std::min(low[c], points(rows[i], c));
            high[c] = std::max(high[c], points(rows[i], c));
        }
    }
    if (sizeOf(rows) <= simd::block) {
        lows.appendRow(low);
        highs.appendRow(high);
        return;
    }
    std::ranges::transform(high, low, high.begin(), std::minus());
    const int widest = argMax(high);
    const int half = simd::padded(sizeOf(rows) / 2);
    std::ranges::nth_element(rows, rows.begin() + half, {}, [&](int r) { return points(r, widest); });
    sortIntoLeaves(points, rows.first(half), lows, highs);
    sortIntoLeaves(points, rows.subspan(half), lows, highs);
}

} // namespace

NeighbourSearch::NeighbourSearch(const Matrix& points, Distance distance)
    : m_distance(distance), m_order(indices(points.rows()))
{
    Matrix lows(0, points.columns()), highs = lows;
    if (!m_order.empty())
        sortIntoLeaves(points, m_order, lows, highs);
    m_set = simd::PointSet(points.pickRows(m_order));
    m_lows = simd::PointSet(lows);
    m_highs = simd::PointSet(highs);
    if (distance == Distance::Cosine)
        for (const int r : m_order)
            m_norms.push_back(normOf(points.row(r)));
}

/// The nearest points so far to one query. Roots do not change the order, so they wait until the end.
class NeighbourSearch::Shortlist {
public:
    Shortlist(std::span<const float> query, int count)
        : m_query(query), m_keys(count, keyOf(std::numeric_limits<float>::max(), -1))
    {
    }

    [[nodiscard]] std::span<const float> query() const { return m_query; }
    /// A point that is farther cannot get on the list.
    [[nodiscard]] float bound() const { return distanceIn(m_keys.back()); }

    void offer(float distance, int index)
    {
        // An insertion sort with no branch to mispredict: each place keeps the smaller key and passes the larger on.
        std::uint64_t key = keyOf(distance, index);
        for (std::uint64_t& held : m_keys) {
            const std::uint64_t larger = std::max(held, key);
            held = std::min(held, key);
            key = larger;
        }
    }

    [[nodiscard]] std::vector<Neighbour> neighbours(Distance kind) const
    {
        std::vector<Neighbour> found;
        found.reserve(m_keys.size());
        for (const std::uint64_t key : m_keys) {
            if (const auto index = static_cast<int>(key); index >= 0)
                found.push_back({.distance = distanceFromSum(kind, distanceIn(key)), .index = index});
        }
        return found;
    }

private:
    /// In the order of the distance, which is not negative, and then of the index.
    static std::uint64_t keyOf(float distance, int index)
    {
        return std::uint64_t{std::bit_cast<std::uint32_t>(distance)} << 32 | static_cast<std::uint32_t>(index);
    }
    static float distanceIn(std::uint64_t key) { return std::bit_cast<float>(static_cast<std::uint32_t>(key >> 32)); }

    std::span<const float> m_query;
    std::vector<std::uint64_t> m_keys;
};

void NeighbourSearch::visit(int leaf, Shortlist& shortlist) const
{
    const int first = leaf * simd::block, size = std::min(simd::block, m_set.size() - first);
    alignas(64) float distances[simd::block];
    m_set.sums(termOf(m_distance), shortlist.query(), first, simd::block, distances);
    if (m_distance == Distance::Cosine) {
        const float norm = normOf(shortlist.query());
        for (int i = 0; i < size; ++i)
            distances[i] = std::max(1 - distances[i] / (norm * m_norms[first + i]), 0.0F);
    }
    forEachBit(simd::maskAtMost(distances, shortlist.bound()) & lowBits(size), [&](int i) {
        if (distances[i] <= shortlist.bound())
            shortlist.offer(distances[i], m_order[first + i]);
    });
}

std::vector<std::vector<Neighbour>> NeighbourSearch::nearest(const Matrix& queries, int count,
                                                             const Progress& progress) const
{
    // So many queries meet a leaf in turn, while it is in the first-level cache.
    constexpr int queryBatch = 16;
    const int leaves = m_lows.size(), padded = m_lows.paddedSize();
    const simd::Buffer boxDistances = simd::allocate(queryBatch * padded);
    std::vector<std::vector<Neighbour>> found;
    for (int first = 0; first < queries.rows(); first += queryBatch) {
        progress.throwIfCancelled();
        std::vector<Shortlist> shortlists;
        for (int q = 0; q < std::min(queryBatch, queries.rows() - first); ++q) {
            Shortlist& shortlist = shortlists.emplace_back(queries.row(first + q), count);
            float* ofQuery = boxDistances.get() + q * padded;
            // A box says nothing about angles.
            if (m_distance == Distance::Cosine)
                std::fill_n(ofQuery, leaves, 0.0F);
            else
                m_lows.sumsToBoxes(termOf(m_distance), m_highs, shortlist.query(), ofQuery);
            // The closest leaf goes first, so that the bound is tight for the others.
            if (float* closest = std::min_element(ofQuery, ofQuery + leaves); leaves > 0) {
                visit(static_cast<int>(closest - ofQuery), shortlist);
                *closest = std::numeric_limits<float>::infinity();
            }
        }
        for (int leaf = 0; leaf < leaves; ++leaf)
            for (int q = 0; q < sizeOf(shortlists); ++q)
                if (boxDistances[q * padded + leaf] <= shortlists[q].bound())
                    visit(leaf, shortlists[q]);
        for (const Shortlist& shortlist : shortlists)
            found.push_back(shortlist.neighbours(m_distance));
    }
    return found;
}

std::vector<std::vector<Neighbour>> NeighbourSearch::nearestOthers(const Matrix& points, const std::vector<int>& picked,
                                                                   int count, const Progress& progress) const
{
    auto found = nearest(points.pickRows(picked), count + 1, progress);
    for (int i = 0; i < sizeOf(picked); ++i) {
        std::erase_if(found[i], [&](Neighbour neighbour) { return neighbour.index == picked[i]; });
        found[i].resize(std::min(count, sizeOf(found[i])));
    }
    return found;
}

} // namespace nico
