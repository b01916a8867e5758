#pragma once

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

} // namespace nico
