#pragma once

#include "core/base/names.h"
#include "core/base/progress.h"
#include "core/numeric/learn/kernels/simd.h"

namespace nico {

enum class Distance { Euclidean, Manhattan, Minkowski, Cosine };
template <>
inline constexpr auto namesOf<Distance> = nameList("euclidean", "manhattan", "minkowski", "cosine");

struct Neighbour {
    float distance;
    int index;
};

/// Exact nearest neighbours. The points are sorted into the leaves of a k-d tree, and a query passes over each leaf
/// whose bounding box is too far away. Safe to use from several threads.
class NeighbourSearch {
public:
    /// Minkowski is of order 3, since orders 1 and 2 are Manhattan and Euclidean.
    explicit NeighbourSearch(const Matrix& points, Distance distance = Distance::Euclidean);

    /// For each query, up to `count` points, nearest first; the earlier point wins a tie.
    [[nodiscard]] std::vector<std::vector<Neighbour>> nearest(const Matrix& queries, int count,
                                                              const Progress& progress = {}) const;

    /// The same for some of the `points` that this search was made from, each of which is no neighbour of itself.
    [[nodiscard]] std::vector<std::vector<Neighbour>>
    nearestOthers(const Matrix& points, const std::vector<int>& picked, int count, const Progress& progress) const;

private:
    class Shortlist;
    void visit(int leaf, Shortlist& shortlist) const;

    Distance m_distance;
    /// For each place in `m_set`, which point it is.
    std::vector<int> m_order;
    simd::PointSet m_set;
    /// The corners of each leaf's box.
    simd::PointSet m_lows, m_highs;
    std::vector<float> m_norms;
};

} // namespace nico
