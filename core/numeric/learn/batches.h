#pragma once

#include "core/numeric/matrix.h"

namespace nico {

/// The rows that `predict` gives for `x`, computed at most `rowsAtOnce` at a time.
template <class Predict>
Matrix inBatches(const Matrix& x, int rowsAtOnce, const Predict& predict)
{
    if (x.rows() <= rowsAtOnce)
        return predict(x);
    Matrix result;
    for (int first = 0; first < x.rows(); first += rowsAtOnce) {
        Matrix batch(std::min(rowsAtOnce, x.rows() - first), x.columns());
        std::copy_n(x.row(first).data(), batch.values().size(), batch.values().begin());
        const Matrix part = predict(batch);
        if (first == 0)
            result = Matrix(x.rows(), part.columns());
        std::ranges::copy(part.values(), result.row(first).data());
    }
    return result;
}

} // namespace nico
