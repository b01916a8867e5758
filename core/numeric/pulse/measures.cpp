#include "core/numeric/pulse/measures.h"

#include "core/base/sequence.h"
#include "core/numeric/pulse/breathing.h"
#include "core/numeric/summary.h"

#include <functional>

namespace nico {
namespace {

/// Those that are clean, follow a clean one, and are near the median interval and size around them.
std::vector<int> validBeats(const std::vector<Beat>& beats)
{
    constexpr int neighbours = 7;
    return indicesWhere(sizeOf(beats), [&](int i) {
        const auto ratioToMedian = [&](const auto& valueOf) {
            std::vector<double> around;
            for (int j = std::max(i - neighbours, 0); j < std::min(i + neighbours + 1, sizeOf(beats)); ++j)
                around.push_back(std::invoke(valueOf, beats[j]));
            return std::invoke(valueOf, beats[i]) / quantile(sortedValues(around), 0.5);
        };
        constexpr double maxIntervalSeconds = 2.4, intervalTolerance = 0.25, sizeTolerance = 0.45;
        return i > 0 && beats[i].isClean && beats[i - 1].isClean && beats[i].interval < maxIntervalSeconds &&
               std::abs(ratioToMedian(&Beat::interval) - 1) <= intervalTolerance &&
               std::abs(ratioToMedian(&Beat::size) - 1) <= sizeTolerance;
    });
}

/// The ratio of the intervals' power from 0.04 to 0.15 Hz to that from 0.15 to 0.4 Hz.
double lfHfRatio(const Wave& times, Wave intervals)
{
    const double mean = summarise(intervals).mean, step = 0.5 / (times.back() - times.front());
    for (double& interval : intervals)
        interval -= mean;
    constexpr double lfStart = 0.04, hfStart = 0.15, hfEnd = 0.4;
    const Wave powers = periodogram(times, intervals, lfStart, step, static_cast<int>((hfEnd - lfStart) / step));
    double lf = 0, hf = 0;
    for (int i = 0; i < sizeOf(powers); ++i)
        (lfStart + i * step < hfStart ? lf : hf) += powers[i];
    return hf > 0 ? lf / hf : missingValue;
}

} // namespace

PulseMeasures measurePulse(const Wave& wave, double rate)
{
    // Noise has the odd beat that looks valid, so little is claimed from a patchy wave.
    constexpr double qualityForPulse = 0.7, qualityForMore = 0.8, secondsForPulse = 10, secondsForVariability = 50,
                     secondsForSpectrum = 90;
    PulseMeasures result;
    result.fill(missingValue);
    const std::vector<Beat> beats = findBeats(wave, rate);
    const std::vector<int> valid = validBeats(beats);
    Wave times, intervals, squaredDifferences, over50Ms;
    for (int i = 0; i < sizeOf(valid); ++i) {
        times.push_back(beats[valid[i]].time);
        intervals.push_back(beats[valid[i]].interval);
        if (i > 0 && valid[i - 1] == valid[i] - 1) {
            squaredDifferences.push_back(std::pow(intervals[i] - intervals[i - 1], 2));
            over50Ms.push_back(std::abs(intervals[i] - intervals[i - 1]) > 0.05);
        }
    }
    const double covered = std::accumulate(intervals.begin(), intervals.end(), 0.0);
    const double quality = wave.empty() ? 0 : covered * rate / sizeOf(wave);
    result[Measure::Quality] = quality;
    if (quality < qualityForPulse || covered < secondsForPulse)
        return result;
    result[Measure::Pulse] = 60 / summarise(intervals).mean;
    if (quality < qualityForMore || covered < secondsForVariability)
        return result;
    result[Measure::Sdnn] = 1000 * summarise(intervals).sd;
    result[Measure::Rmssd] = 1000 * std::sqrt(summarise(squaredDifferences).mean);
    result[Measure::Pnn50] = summarise(over50Ms).mean;
    if (covered >= secondsForSpectrum)
        result[Measure::LfHf] = lfHfRatio(times, intervals);

    Wave breaths = breathIntervals(wave, rate, pick(beats, valid));
    result[Measure::Respiration] = 60 / summarise(breaths).mean;
    result[Measure::BreathSd] = 1000 * summarise(breaths).sd;
    for (double& breath : breaths)
        breath = 60 / breath;
    result[Measure::RespirationSd] = summarise(breaths).sd;
    return result;
}

} // namespace nico
