#pragma once

// For .cpp files only: Eigen is slow to compile.
#include "core/numeric/matrix.h"

#include <Eigen/Core>

namespace nico {

using RowMajorFloats = Eigen::Matrix<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

inline Eigen::Map<RowMajorFloats> view(Matrix& matrix)
{
    return {matrix.values().data(), matrix.rows(), matrix.columns()};
}

inline Eigen::Map<const RowMajorFloats> view(const Matrix& matrix)
{
    return {matrix.values().data(), matrix.rows(), matrix.columns()};
}

inline Eigen::MatrixXd toDoubles(const Matrix& matrix)
{
    return view(matrix).cast<double>();
}

inline Matrix toMatrix(const Eigen::MatrixXd& values)
{
    Matrix result(static_cast<int>(values.rows()), static_cast<int>(values.cols()));
    view(result) = values.cast<float>();
    return result;
}

} // namespace nico
