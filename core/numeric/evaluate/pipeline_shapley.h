#pragma once

#include "core/numeric/learn/pipeline/pipeline.h"

namespace nico {

/// The SHAP values of one class's probability, with a row for each of `rows`. For a tree or a forest they are exact,
/// unless PCA or calibration stands around it; otherwise they come from `shapleyValues`.
Matrix pipelineShapleyValues(const Pipeline& pipeline, int label, const Matrix& rows, const Matrix& background,
                             int permutationPairs, Seed seed, const Progress& progress);

} // namespace nico
