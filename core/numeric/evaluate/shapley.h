#pragma once

#include "core/numeric/matrix.h"
#include "core/numeric/seed.h"

#include <functional>

namespace nico {

/// One output for each row.
using Predictor = std::function<std::vector<float>(const Matrix&)>;

/// Up to so many features, every coalition is evaluated.
inline constexpr int exactShapleyFeatures = 8;

/// The SHAP values of one row: what each feature adds to its output, over the mean output of `background`, from
/// which absent features are filled in. They sum to that difference exactly. With many features they are estimated
/// from `permutationPairs` random permutations, and the reverse of each, for every background row.
std::vector<double> shapleyValues(const Predictor& predict, std::span<const float> row, const Matrix& background,
                                  int permutationPairs, Seed seed);

} // namespace nico
