#pragma once

#include "core/numeric/learn/prepare/encoder.h"
#include "core/numeric/learn/trees/tree.h"

namespace nico {

/// The exact SHAP values of the trees' mean leaf for one class, in the sense of `shapleyValues`: a row for each of
/// `rows` and a column for each of their features. The trees read the encoder's outputs, and all outputs of one
/// feature are present or absent together. This is interventional TreeSHAP (Lundberg and others 2020).
Matrix treeShapleyValues(const std::vector<Tree>& trees, const Encoder& encoder, int label, const Matrix& rows,
                         const Matrix& background, const Progress& progress);

} // namespace nico
