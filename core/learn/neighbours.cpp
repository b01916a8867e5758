#include "core/learn/neighbours.h"

#include "core/base/eigen_view.h"

#include <bit>
#include <cmath>
#include <limits>

namespace nico {
namespace {

float lengthOf(std::span<const float> point)
{
    return std::max(std::sqrt(std::inner_product(point.begin(), point.end(), point.begin(), 0.0F)), 1e-12F);
}

simd::Term termOf(Distance distance)
{
    using enum simd::Term;
    return PerValue<Distance, simd::Term>{{SquaredDifference, AbsoluteDifference, CubedDifference, Product}}[distance];
}

/// Orders `rows` so that each block of them is a leaf, and appends the leaves' boxes.
void sortIntoLeaves(const Matrix& points, std::span<int> rows, Matrix& lows, Matrix& highs)
{
    Eigen::RowVectorXf low = view(points).row(rows.front()), high = low;
    for (const int r : rows) {
        low = low.cwiseMin(view(points).row(r));
        high = high.cwiseMax(view(points).row(r));
    }
    if (sizeOf(rows) <= simd::block) {
        lows.appendRow({low.data(), static_cast<size_t>(low.size())});
        highs.appendRow({high.data(), static_cast<size_t>(high.size())});
        return;
    }
    int widest = 0;
    (high - low).maxCoeff(&widest);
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
            m_lengths.push_back(lengthOf(points.row(r)));
}

std::vector<Neighbour> NeighbourSearch::nearest(std::span<const float> query, int count, int leftOut) const
{
    constexpr float endless = std::numeric_limits<float>::infinity();
    const simd::Term term = termOf(m_distance);
    const bool cosine = m_distance == Distance::Cosine;
    const float length = cosine ? lengthOf(query) : 0;
    std::vector<Neighbour> found;
    found.reserve(std::min(count, m_set.size()) + 1);
    // Just above the farthest that is kept, so that ties are seen. Roots keep the order, and so wait until the end.
    float bound = endless;
    const auto visit = [&](int leaf) {
        const int first = leaf * simd::block, size = std::min(simd::block, m_set.size() - first);
        alignas(64) float measured[simd::block];
        m_set.sums(term, query, first, simd::block, measured);
        for (int i = 0; cosine && i < size; ++i)
            measured[i] = std::max(1 - measured[i] / (length * m_lengths[first + i]), 0.0F);
        for (int i = 0; (i = simd::findBelow(measured, bound, i, size)) < size; ++i) {
            const Neighbour next{measured[i], m_order[first + i]};
            if (next.index == leftOut)
                continue;
            found.insert(std::ranges::upper_bound(found, next, std::less()), next);
            if (sizeOf(found) >= count) {
                found.resize(count);
                bound = std::bit_cast<float>(std::bit_cast<int>(found.back().distance) + 1);
            }
        }
    };

    const int leaves = m_lows.size();
    // A box says nothing about angles.
    const simd::Buffer gaps = simd::filled(m_lows.paddedSize(), 0);
    if (!cosine)
        m_lows.sumsToBoxes(term, m_highs, query, gaps.get());
    if (leaves > 0) {
        float* closest = std::min_element(gaps.get(), gaps.get() + leaves);
        *closest = endless;
        visit(static_cast<int>(closest - gaps.get()));
    }
    for (int leaf = 0; (leaf = simd::findBelow(gaps.get(), bound, leaf, leaves)) < leaves; ++leaf)
        visit(leaf);

    for (Neighbour& neighbour : found) {
        if (m_distance == Distance::Euclidean)
            neighbour.distance = std::sqrt(neighbour.distance);
        else if (m_distance == Distance::Minkowski)
            neighbour.distance = std::cbrt(neighbour.distance);
    }
    return found;
}

} // namespace nico
