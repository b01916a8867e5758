#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <vector>

namespace nico {

/// How numeric code marks a missing value.
inline constexpr double missingValue = std::numeric_limits<double>::quiet_NaN();

/// Count, mean and sample SD of the values that are not missing. What is undefined is missing.
struct Summary {
    int count = 0;
    double mean = missingValue;
    double sd = missingValue;
    double lowest = missingValue;
    double highest = missingValue;
};

template <class Range>
Summary summarise(const Range& values)
{
    Summary result;
    double sum = 0;
    for (const double value : values) {
        if (std::isnan(value))
            continue;
        ++result.count;
        sum += value;
        result.lowest = std::fmin(result.lowest, value);
        result.highest = std::fmax(result.highest, value);
    }
    if (result.count > 0)
        result.mean = sum / result.count;
    if (result.count > 1) {
        double squares = 0;
        for (const double value : values)
            if (!std::isnan(value))
                squares += (value - result.mean) * (value - result.mean);
        result.sd = std::sqrt(squares / (result.count - 1));
    }
    return result;
}

/// Ascending, without the missing ones.
template <class Range>
std::vector<double> sortedValues(const Range& values)
{
    std::vector<double> sorted(std::begin(values), std::end(values));
    std::erase_if(sorted, [](double value) { return std::isnan(value); });
    std::ranges::sort(sorted);
    return sorted;
}

inline int distinctIn(std::vector<double> sorted)
{
    return static_cast<int>(std::unique(sorted.begin(), sorted.end()) - sorted.begin());
}

/// Interpolated between neighbours, as NumPy and R do by default.
inline double quantile(const std::vector<double>& sorted, double share)
{
    if (sorted.empty())
        return missingValue;
    const double position = share * static_cast<double>(sorted.size() - 1);
    return std::lerp(sorted[static_cast<size_t>(position)], sorted[static_cast<size_t>(std::ceil(position))],
                     position - std::floor(position));
}

} // namespace nico
