#pragma once

#include "core/base/names.h"
#include "core/learn/simd.h"

namespace nico {

enum class Distance { Euclidean, Manhattan, Minkowski, Cosine };
template <>
inline constexpr auto namesOf<Distance> = nameList("euclidean", "manhattan", "minkowski", "cosine");

struct Neighbour {
    float distance;
    int index;
};

/// Exact nearest neighbours. One search serves one thread; `points` must outlive it.
class NeighbourSearch {
public:
    /// Minkowski is of order 3, since orders 1 and 2 are Manhattan and Euclidean.
    explicit NeighbourSearch(const Matrix& points, Distance distance = Distance::Euclidean);

    /// Up to `count` points, nearest first; the earlier point wins a tie. Valid until the next call.
    const std::vector<Neighbour>& nearest(std::span<const float> query, int count);

    /// The same for one of the points themselves, which is left out.
    const std::vector<Neighbour>& nearestOthers(int point, int count);

private:
    void measure(std::span<const float> query);
    const std::vector<Neighbour>& smallest(int count);

    const Matrix& m_points;
    Distance m_distance;
    simd::PointSet m_set;
    std::vector<float> m_lengths;
    simd::Buffer m_measured;
    std::vector<Neighbour> m_found;
};

} // namespace nico
