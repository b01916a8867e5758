#include "core/numeric/matrix.h"

#include <cmath>

namespace nico {

std::vector<float> Matrix::column(int index) const
{
    std::vector<float> result(m_rows);
    for (int r = 0; r < m_rows; ++r)
        result[r] = (*this)(r, index);
    return result;
}

void Matrix::appendRow(std::span<const float> added)
{
    m_values.insert(m_values.end(), added.begin(), added.end());
    ++m_rows;
}

void Matrix::setRows(const std::vector<int>& positions, const Matrix& source)
{
    for (int r = 0; r < sizeOf(positions); ++r)
        std::ranges::copy(source.row(r), row(positions[r]).begin());
}

Matrix Matrix::pickRows(const std::vector<int>& picked) const
{
    Matrix result(sizeOf(picked), m_columns);
    for (int r = 0; r < result.rows(); ++r)
        std::ranges::copy(row(picked[r]), result.row(r).begin());
    return result;
}

Matrix Matrix::pickColumns(const std::vector<int>& picked) const
{
    Matrix result(m_rows, sizeOf(picked));
    for (int r = 0; r < m_rows; ++r)
        for (int c = 0; c < result.columns(); ++c)
            result(r, c) = (*this)(r, picked[c]);
    return result;
}

void normaliseRows(Matrix& matrix)
{
    for (int r = 0; r < matrix.rows(); ++r) {
        const auto row = matrix.row(r);
        const float sum = std::accumulate(row.begin(), row.end(), 0.0F);
        for (float& value : row)
            value /= sum;
    }
}

void softmaxRows(Matrix& matrix)
{
    for (int r = 0; r < matrix.rows(); ++r) {
        const float largest = std::ranges::max(matrix.row(r));
        for (float& value : matrix.row(r))
            value = std::exp(value - largest);
    }
    normaliseRows(matrix);
}

} // namespace nico
