#pragma once

#include "core/base/names.h"
#include "core/base/progress.h"
#include "core/numeric/learn/kernels/simd.h"

namespace nico {

enum class KernelKind { Linear, Gaussian, Polynomial };
template <>
inline constexpr auto namesOf<KernelKind> = nameList("linear", "gaussian", "polynomial");

/// x.y, exp(-gamma |x - y|^2) or (gamma x.y)^3.
struct Kernel {
    KernelKind kind;
    float gamma;

    void evaluate(const simd::PointSet& points, std::span<const float> query, float* out) const;
    [[nodiscard]] float withItself(std::span<const float> point) const;
};

/// The decision value of x is offset + sum of coefficient[i] * K(point i, x).
struct SvmSolution {
    std::vector<float> coefficients;
    float offset = 0;
};

/// Solves two-class SVMs by sequential minimal optimisation with second-order pair selection (Fan, Chen and Lin 2005).
/// One solver can take several problems in turn, and keeps its bounded kernel cache between them.
class SvmSolver {
public:
    explicit SvmSolver(Kernel kernel) : m_kernel(kernel) {}

    /// `signedCosts` holds each point's C, positive for one class and negated for the other.
    SvmSolution solve(const Matrix& points, const std::vector<float>& signedCosts, const Progress& progress);

private:
    Kernel m_kernel;
    std::vector<simd::Buffer> m_cache;
};

} // namespace nico
