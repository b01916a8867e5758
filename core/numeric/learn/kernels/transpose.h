#pragma once

#include "core/numeric/matrix.h"

namespace nico {

/// Writes a block's columns as rows. A step is the distance from one row to the next.
void transpose(const float* source, int sourceStep, int rows, int columns, float* target, int targetStep);

Matrix transposeOf(const Matrix& matrix);

} // namespace nico
