#pragma once

#include "core/numeric/matrix.h"

namespace nico {

/// The rows that `predict` gives for `x`, computed at most `batchSize` at a time.
template <class Predict>
Matrix inBatches(const Matrix& x, int batchSize, const Predict& predict)
{
    if (x.rows() <= batchSize)
        return predict(x);
    Matrix result;
    for (int first = 0; first < x.rows(); first += batchSize) {
        Matrix batch(std::min(batchSize, x.rows() - first), x.columns());
        std::copy_n(x.row(first).data(), batch.values().size(), batch.values().begin());
        const Matrix part = predict(batch);
        if (first == 0)
            result = Matrix(x.rows(), part.columns());
        std::ranges::copy(part.values(), result.row(first).data());
    }
    return result;
}

} // namespace nico
