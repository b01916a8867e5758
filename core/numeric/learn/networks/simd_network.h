#pragma once

// The inner loops of the neural networks, chosen at run time as those in `simd.h` are.
#include "core/numeric/matrix.h"

namespace nico::simd {

enum class Transposed { Neither, Left, Right };

/// result += left * right, with one of the two transposed first if asked.
void addProduct(Matrix& result, const Matrix& left, const Matrix& right, Transposed which = Transposed::Neither);

inline constexpr double adamBeta1 = 0.9, adamBeta2 = 0.999;

struct AdamStep {
    float rate;        ///< Already corrected for the first moment's bias.
    float secondScale; ///< One over the second moment's bias correction.
    float penalty;     ///< Times the value, added to the gradient.
    float kept;        ///< The share of the value that decoupled weight decay leaves.
};

/// One step of Adam with its usual constants. It also clears the gradient.
void adam(Matrix& value, Matrix& gradient, Matrix& first, Matrix& second, AdamStep step);

} // namespace nico::simd
