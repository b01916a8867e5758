#pragma once

#include "core/numeric/learn/dataset.h"
#include "core/numeric/learn/stored.h"
#include "tests/support/suite.h"

namespace nico::test {

inline Matrix matrixIn(const Json& rows)
{
    return loadMatrix(rows, anySize, anySize);
}

/// The reference rows, with the two classes of "y2" or the three of "y3".
inline TrainingSet referenceRows(const std::string& labels)
{
    return {matrixIn(reference()["x"]), reference()[labels], std::vector<float>(labels == "y2" ? 2 : 3, 1)};
}

inline Dataset asDataset(const TrainingSet& rows)
{
    Dataset data{
        {}, std::vector<std::string>(rows.classes()), rows.x, rows.y, indices(rows.x.rows()), indices(rows.x.rows())};
    for (int f = 0; f < rows.x.columns(); ++f)
        data.features.push_back({"x" + std::to_string(f)});
    return data;
}

/// Infinite if the shapes differ or a value is NaN.
inline double largestDifference(const Matrix& a, const Matrix& b)
{
    double largest = a.rows() == b.rows() && a.columns() == b.columns() ? 0 : INFINITY;
    for (size_t i = 0; i < a.values().size() && std::isfinite(largest); ++i) {
        const double difference = std::abs(a.values()[i] - b.values()[i]);
        largest = std::isnan(difference) ? INFINITY : std::max(largest, difference);
    }
    return largest;
}

} // namespace nico::test
