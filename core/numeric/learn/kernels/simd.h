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
std::uint64_t maskAtMost(const float* values, float bound);

/// The arrays of the SVM's dual problem. A barrier is 0 where a coefficient may move that way, and huge where not, so
/// the two mark the sets that LIBSVM calls I_up and I_low.
struct DualArrays {
    float* gradient;
    const float* upBarrier;
    const float* downBarrier;
    const float* diagonal;
    int count;
};

/// Of the optimality (KKT) conditions.
struct Violation {
    int up;        ///< Has the largest gradient of those that may rise.
    float highest; ///< Its gradient.
    float lowest;  ///< The smallest gradient of those that may fall.
};

/// Subtracts step * (`upKernel` - `downKernel`) from the gradient, and finds the worst violation that is left.
Violation updateGradient(const DualArrays& dual, const float* upKernel, const float* downKernel, float step);
/// The partner for `up` that promises the largest second-order gain.
int selectDown(const DualArrays& dual, int up, const float* upKernel);

} // namespace nico::simd
