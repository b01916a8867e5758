#include "core/numeric/pulse/measures.h"

#include "core/base/sequence.h"
#include "core/numeric/pulse/breathing.h"
#include "core/numeric/summary.h"

#include <functional>

namespace nico {
namespace {

/// Those that are clean, follow a clean one, and are near the usual interval and size around them.
std::vector<int> soundBeats(const std::vector<Beat>& beats)
{
    constexpr int neighbours = 7;
    return indicesWhere(sizeOf(beats), [&](int i) {
        const auto overUsual = [&](const auto& valueOf) {
            std::vector<double> around;
            for (int j = std::max(i - neighbours, 0); j < std::min(i + neighbours + 1, sizeOf(beats)); ++j)
                around.push_back(std::invoke(valueOf, beats[j]));
            return std::invoke(valueOf, beats[i]) / quantile(sortedValues(around), 0.5);
        };
        return i > 0 && beats[i].isClean && beats[i - 1].isClean && beats[i].interval < 2.4 &&
               std::abs(overUsual(&Beat::interval) - 1) <= 0.25 && std::abs(overUsual(&Beat::size) - 1) <= 0.45;
    });
}

/// The ratio of the intervals' power from 0.04 to 0.15 Hz to that from 0.15 to 0.4 Hz.
double lowOverHigh(const Wave& times, Wave intervals)
{
    const double mean = summarise(intervals).mean, step = 0.5 / (times.back() - times.front());
    for (double& interval : intervals)
        interval -= mean;
    const Wave powers = powersOf(times, intervals, 0.04, step, static_cast<int>((0.4 - 0.04) / step));
    std::array<double, 2> bands{};
    for (int i = 0; i < sizeOf(powers); ++i)
        bands[0.04 + i * step >= 0.15] += powers[i];
    return bands[1] > 0 ? bands[0] / bands[1] : missingValue;
}

} // namespace

PulseMeasures measurePulse(const Wave& wave, double rate)
{
    // Noise has the odd beat that looks sound, so little is claimed from a patchy wave.
    constexpr double qualityForPulse = 0.7, qualityForMore = 0.8, secondsForPulse = 10, secondsForVariability = 50,
                     secondsForSpectrum = 90;
    PulseMeasures result;
    result.fill(missingValue);
    const std::vector<Beat> beats = findBeats(wave, rate);
    const std::vector<int> sound = soundBeats(beats);
    Wave times, intervals, squaredChanges, largeChanges;
    for (int i = 0; i < sizeOf(sound); ++i) {
        times.push_back(beats[sound[i]].time);
        intervals.push_back(beats[sound[i]].interval);
        if (i > 0 && sound[i - 1] == sound[i] - 1) {
            squaredChanges.push_back(std::pow(intervals[i] - intervals[i - 1], 2));
            largeChanges.push_back(std::abs(intervals[i] - intervals[i - 1]) > 0.05);
        }
    }
    const double covered = std::accumulate(intervals.begin(), intervals.end(), 0.0);
    const double quality = result[Measure::Quality] = wave.empty() ? 0 : covered * rate / sizeOf(wave);
    if (quality < qualityForPulse || covered < secondsForPulse)
        return result;
    result[Measure::Pulse] = 60 / summarise(intervals).mean;
    if (quality < qualityForMore || covered < secondsForVariability)
        return result;
    result[Measure::Sdnn] = 1000 * summarise(intervals).sd;
    result[Measure::Rmssd] = 1000 * std::sqrt(summarise(squaredChanges).mean);
    result[Measure::Pnn50] = summarise(largeChanges).mean;
    if (covered >= secondsForSpectrum)
        result[Measure::LfHf] = lowOverHigh(times, intervals);

    Wave breaths = breathIntervals(pick(beats, sound));
    result[Measure::Respiration] = 60 / summarise(breaths).mean;
    result[Measure::BreathSd] = 1000 * summarise(breaths).sd;
    for (double& breath : breaths)
        breath = 60 / breath;
    result[Measure::RespirationSd] = summarise(breaths).sd;
    return result;
}

} // namespace nico
