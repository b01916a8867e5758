#include "core/numeric/forecast/methods.h"

#include "core/base/sequence.h"
#include "core/numeric/forecast/count_gp.h"
#include "core/numeric/forecast/published_gp.h"
#include "core/numeric/summary.h"

namespace nico {

DayForecast normalForecast(int day, double mean, double sd)
{
    const double margin = 1.96 * sd;
    return {.day = day,
            .forecast = std::max(mean, 0.0),
            .low = std::max(mean - margin, 0.0),
            .high = std::max(mean + margin, 0.0),
            .mean = mean,
            .sd = sd};
}

std::vector<int> daysFrom(int first, int count)
{
    std::vector<int> days(count);
    std::iota(days.begin(), days.end(), first);
    return days;
}

std::vector<double> countsOf(const CountSeries& series)
{
    std::vector<double> counts(series.size());
    std::ranges::transform(series, counts.begin(), &DayCount::count);
    return counts;
}

const DayCount* findEntry(const CountSeries& series, int day)
{
    const auto found = std::ranges::lower_bound(series, day, {}, &DayCount::day);
    return found != series.end() && found->day == day ? &*found : nullptr;
}

std::vector<DayForecast> forecastDays(ForecastMethod method, const CountSeries& past, const std::vector<int>& days)
{
    if (method == ForecastMethod::Default)
        return forecastCounts(past, days);
    if (method == ForecastMethod::PublishedGp) {
        const PublishedGp model(past);
        return model.predict(model.fit(), days);
    }
    const auto counts = countsOf(past);
    const int window = method == ForecastMethod::LastWeek ? std::min(sizeOf(counts), 7) : sizeOf(counts);
    const double mean = summarise(std::span(counts).last(window)).mean;
    // One entry has no SD, so it gets a Poisson count's.
    const double sd = counts.size() > 1 ? summarise(counts).sd : std::sqrt(mean + 1);
    std::vector<DayForecast> forecasts(days.size());
    std::ranges::transform(days, forecasts.begin(), [&](int day) { return normalForecast(day, mean, sd); });
    return forecasts;
}

} // namespace nico
