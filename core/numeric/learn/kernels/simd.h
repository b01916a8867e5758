#pragma once

// The inner loops of the learners, compiled for several instruction sets and chosen at run time by Highway.
#include "core/numeric/matrix.h"

#include <hwy/aligned_allocator.h>

#include <span>

namespace nico::simd {

/// Every length passed to these kernels is a multiple of this.
inline constexpr int block = 64;

constexpr int padded(int count)
{
    return (count + block - 1) / block * block;
}

/// Floats that are aligned for vector loads, and not initialised.
using Buffer = hwy::AlignedFreeUniquePtr<float[]>;
Buffer allocate(size_t count);
Buffer filled(size_t count, float value);

/// What is summed over the features of a point and a query.
enum class Term { SquaredDifference, AbsoluteDifference, CubedDifference, Product };

/// Points stored feature by feature, so that one query meets many of them at once. The padding stands for points at
/// the origin. Results are written to aligned memory.
class PointSet {
public:
    PointSet() = default;
    explicit PointSet(const Matrix& points);

    [[nodiscard]] int size() const { return m_size; }
    [[nodiscard]] int paddedSize() const { return padded(m_size); }

    /// For `count` points from `first` on, both multiples of `block`.
    void sums(Term term, std::span<const float> query, int first, int count, float* out) const;
    /// For `paddedSize()` boxes that reach from these points up to `highs`, the sum for the place nearest the query.
    void sumsToBoxes(Term term, const PointSet& highs, std::span<const float> query, float* out) const;
    /// exp(-gamma * squared distance), for `paddedSize()` points.
    void gaussians(std::span<const float> query, float gamma, float* out) const;

private:
    int m_size = 0;
    Buffer m_columns;
};

float dot(const float* a, const float* b, int count);

/// A bit for each of a block of values that is at most `bound`.
std::uint64_t placesUpTo(const float* values, float bound);

/// The arrays of the SVM's dual problem. A bar is 0 where a coefficient may move that way, and huge where not.
struct DualArrays {
    float* gradient;
    const float* riseBar;
    const float* fallBar;
    const float* diagonal;
    int count;
};

struct Violation {
    int riser;     ///< Has the largest gradient of those that may rise.
    float highest; ///< Its gradient.
    float lowest;  ///< The smallest gradient of those that may fall.
};

/// Subtracts step * (rising - falling) from the gradient, and finds the worst violation that is left.
Violation stepDual(const DualArrays& dual, const float* rising, const float* falling, float step);

/// The partner for `riser` that promises the largest second-order gain.
int bestFaller(const DualArrays& dual, int riser, const float* riserKernel);

} // namespace nico::simd
