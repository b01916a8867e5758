#include "core/numeric/learn/kernels/transpose.h"

#include <Eigen/Core>

namespace nico {

void transpose(const float* source, int sourceStep, int rows, int columns, float* target, int targetStep)
{
    using Step = Eigen::OuterStride<>;
    const Eigen::Map<const Eigen::MatrixXf, 0, Step> from(source, columns, rows, Step(sourceStep));
    Eigen::Map<Eigen::MatrixXf, 0, Step> to(target, rows, columns, Step(targetStep));
    // Eigen turns a square of four in registers, but only in place.
    const int evenRows = rows / 4 * 4, evenColumns = columns / 4 * 4;
    for (int r = 0; r < evenRows; r += 4) {
        for (int c = 0; c < evenColumns; c += 4) {
            Eigen::Matrix4f square = from.block<4, 4>(c, r);
            square.transposeInPlace();
            to.block<4, 4>(r, c) = square;
        }
    }
    to.bottomRows(rows - evenRows) = from.rightCols(rows - evenRows).transpose();
    to.rightCols(columns - evenColumns) = from.bottomRows(columns - evenColumns).transpose();
}

Matrix transposeOf(const Matrix& matrix)
{
    Matrix result(matrix.columns(), matrix.rows());
    transpose(matrix.values().data(), matrix.columns(), matrix.rows(), matrix.columns(), result.values().data(),
              matrix.rows());
    return result;
}

} // namespace nico
