#include "core/learn/neighbours.h"

#include <cmath>
#include <limits>

namespace nico {
namespace {

float lengthOf(std::span<const float> point)
{
    return std::max(std::sqrt(std::inner_product(point.begin(), point.end(), point.begin(), 0.0F)), 1e-12F);
}

} // namespace

NeighbourSearch::NeighbourSearch(const Matrix& points, Distance distance)
    : m_points(points), m_distance(distance), m_set(points), m_measured(simd::allocate(m_set.paddedSize()))
{
    if (distance == Distance::Cosine)
        for (int r = 0; r < points.rows(); ++r)
            m_lengths.push_back(lengthOf(points.row(r)));
}

const std::vector<Neighbour>& NeighbourSearch::nearest(std::span<const float> query, int count)
{
    measure(query);
    return smallest(count);
}

const std::vector<Neighbour>& NeighbourSearch::nearestOthers(int point, int count)
{
    measure(m_points.row(point));
    m_measured[point] = std::numeric_limits<float>::infinity();
    return smallest(count);
}

// Roots do not change the order, so they wait until the nearest are known.
void NeighbourSearch::measure(std::span<const float> query)
{
    float* out = m_measured.get();
    switch (m_distance) {
    case Distance::Euclidean:
        return m_set.squaredDistances(query, out);
    case Distance::Manhattan:
        return m_set.absoluteDistances(query, out);
    case Distance::Minkowski:
        return m_set.cubedDistances(query, out);
    case Distance::Cosine:
        m_set.dotProducts(query, out);
        const float length = lengthOf(query);
        for (int i = 0; i < m_set.size(); ++i)
            out[i] = std::max(1 - out[i] / (length * m_lengths[i]), 0.0F);
    }
}

const std::vector<Neighbour>& NeighbourSearch::smallest(int count)
{
    m_found.clear();
    float bound = std::numeric_limits<float>::infinity();
    for (int i = 0; (i = simd::findBelow(m_measured.get(), bound, i, m_set.size())) < m_set.size(); ++i) {
        if (sizeOf(m_found) == count)
            m_found.pop_back();
        m_found.insert(std::ranges::upper_bound(m_found, m_measured[i], {}, &Neighbour::distance), {m_measured[i], i});
        if (sizeOf(m_found) == count)
            bound = m_found.back().distance;
    }
    for (Neighbour& neighbour : m_found) {
        if (m_distance == Distance::Euclidean)
            neighbour.distance = std::sqrt(neighbour.distance);
        else if (m_distance == Distance::Minkowski)
            neighbour.distance = std::cbrt(neighbour.distance);
    }
    return m_found;
}

} // namespace nico
