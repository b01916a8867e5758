#pragma once

#include "core/numeric/learn/affine.h"

namespace nico {

struct Pca {
    /// Onto the fewest leading components that hold more than the wanted share of the variance.
    Affine projection;
    /// Every component's share of the variance, largest first.
    std::vector<double> varianceShares;
};

inline constexpr double pcaVarianceKept = 0.99;

Pca fitPca(const Matrix& x);

} // namespace nico
