#pragma once

#include "core/base/sequence.h"

#include <span>
#include <vector>

namespace nico {

/// Row-major storage that keeps Eigen out of headers; `eigen_view.h` gives arithmetic on it.
class Matrix {
public:
    Matrix() = default;
    Matrix(int rows, int columns, float value = 0)
        : m_rows(rows), m_columns(columns), m_values(static_cast<size_t>(rows) * columns, value)
    {
    }

    [[nodiscard]] int rows() const { return m_rows; }
    [[nodiscard]] int columns() const { return m_columns; }
    [[nodiscard]] std::span<float> values() { return m_values; }
    [[nodiscard]] std::span<const float> values() const { return m_values; }

    float& operator()(int row, int column) { return m_values[offset(row) + column]; }
    float operator()(int row, int column) const { return m_values[offset(row) + column]; }
    [[nodiscard]] std::span<float> row(int index) { return values().subspan(offset(index), m_columns); }
    [[nodiscard]] std::span<const float> row(int index) const { return values().subspan(offset(index), m_columns); }
    [[nodiscard]] std::vector<float> column(int index) const;

    /// `added` must not point into this matrix.
    void appendRow(std::span<const float> added);
    /// The reverse of `pickRows`: copies the rows of `source` to these positions.
    void setRows(const std::vector<int>& positions, const Matrix& source);
    [[nodiscard]] Matrix pickRows(const std::vector<int>& picked) const;
    [[nodiscard]] Matrix pickColumns(const std::vector<int>& picked) const;

    bool operator==(const Matrix&) const = default;

private:
    [[nodiscard]] size_t offset(int row) const { return static_cast<size_t>(row) * m_columns; }

    int m_rows = 0;
    int m_columns = 0;
    std::vector<float> m_values;
};

/// Scales each row to a sum of one.
void normaliseRows(Matrix& matrix);

/// Turns each row of log-odds into probabilities.
void softmaxRows(Matrix& matrix);

} // namespace nico
