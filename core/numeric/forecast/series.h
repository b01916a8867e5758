#pragma once

#include <vector>

namespace nico {

inline constexpr int maxPerDay = 200;

/// From 0 to 6, for negative days too.
constexpr int weekdayIndex(int day)
{
    return (day % 7 + 7) % 7;
}

/// One day's count. A day with no entry is absent, and never a zero.
struct DayCount {
    int day;
    double count;
    /// Estimated afterwards, as in "about 15 a day", which counts for less.
    bool recalled = false;
};

/// By rising day, with no day twice, and counts from 0 to `maxPerDay`.
using CountSeries = std::vector<DayCount>;

struct DayForecast {
    int day;
    /// The figure to show and to score. It and the 95% band are never below zero.
    double forecast;
    double low;
    double high;
    /// Of the predictive distribution.
    double mean;
    double sd;
};

/// From a normal distribution.
DayForecast normalForecast(int day, double mean, double sd);

} // namespace nico
