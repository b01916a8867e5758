#include "core/numeric/pulse/beats.h"

#include "core/base/sequence.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

/// Elgendi and others (2013): a peak lies where the squared wave's short mean stands above its mean over a beat.
std::vector<int> findPeaks(const Wave& filtered, double rate)
{
    constexpr double peakSeconds = 0.111, beatSeconds = 0.667, closestSeconds = 0.27;
    Wave squared(filtered.size());
    std::ranges::transform(filtered, squared.begin(), [](double value) { return value > 0 ? value * value : 0; });
    const Wave peakMean = movingMean(squared, peakSeconds * rate), beatMean = movingMean(squared, beatSeconds * rate),
               localMean = movingMean(squared, 8 * rate);
    std::vector<int> peaks;
    for (int i = 0, start = 0; i < sizeOf(filtered); ++i) {
        if (peakMean[i] > beatMean[i] + 0.1 * localMean[i])
            continue;
        const int first = start;
        start = i + 1;
        if (i - first < 0.7 * peakSeconds * rate)
            continue;
        const int peak = first + argMax(std::span(filtered).subspan(first, i - first));
        if (peaks.empty() || peak - peaks.back() >= closestSeconds * rate)
            peaks.push_back(peak);
        else if (filtered[peak] > filtered[peaks.back()])
            peaks.back() = peak;
    }
    return peaks;
}

/// Where the parabola through three neighbouring values peaks, in points from the middle one.
double parabolicPeakOffset(double left, double middle, double right)
{
    const double curvature = left - 2 * middle + right;
    return curvature < 0 ? std::clamp((left - right) / (2 * curvature), -0.5, 0.5) : 0;
}

/// A beat, and its filtered wave for judging its shape.
struct FoundBeat {
    Beat beat;
    double upstrokeSlope;
    Wave shape;
};

void addBeatsOf(const Wave& segment, double startSeconds, double rate, std::vector<FoundBeat>& all)
{
    const Wave filtered = bandPass(segment, 0.06 * rate, rate), smooth = movingMean(segment, 0.05 * rate);
    const int before = static_cast<int>(0.27 * rate), after = static_cast<int>(0.25 * rate);
    const auto slope = [&](int i) { return filtered[i + 1] - filtered[i - 1]; };
    std::vector<FoundBeat> found;
    for (const int peak : findPeaks(filtered, rate)) {
        if (peak < 2 * before || peak + after >= sizeOf(segment))
            continue;
        const int steepest =
            peak - before + std::ranges::max(indices(before), {}, [&](int i) { return slope(peak - before + i); });
        const double offset = parabolicPeakOffset(slope(steepest - 1), slope(steepest), slope(steepest + 1));
        const double time = startSeconds + (steepest + offset) / rate;
        const double top = std::ranges::max(std::span(smooth).subspan(steepest, peak - steepest + after / 3));
        const double foot = std::ranges::min(std::span(smooth).subspan(steepest - 2 * before / 3, 2 * before / 3 + 1));
        found.push_back({.beat = {.time = time, .peak = top, .trough = foot},
                         .upstrokeSlope = slope(steepest),
                         .shape = {filtered.begin() + steepest - before / 2, filtered.begin() + steepest + after}});
    }
    // The dicrotic wave of a beat rises far less steeply than the beats around it.
    double previous = missingValue;
    for (int i = 0; i < sizeOf(found); ++i) {
        if (i > 0 && found[i].upstrokeSlope < 0.45 * found[i - 1].upstrokeSlope &&
            found[i].beat.time - found[i - 1].beat.time < 0.5)
            continue;
        all.push_back(found[i]);
        all.back().beat.interval = found[i].beat.time - previous;
        previous = found[i].beat.time;
    }
}

} // namespace

std::vector<Beat> findBeats(const Wave& wave, double rate)
{
    constexpr double shortestSeconds = 4, cleanCorrelation = 0.9;
    const auto isGap = [](double value) { return std::isnan(value); };
    std::vector<FoundBeat> found;
    for (auto start = wave.begin(); (start = std::find_if_not(start, wave.end(), isGap)) != wave.end();) {
        const auto end = std::find_if(start, wave.end(), isGap);
        if (static_cast<double>(end - start) >= shortestSeconds * rate)
            addBeatsOf({start, end}, static_cast<double>(start - wave.begin()) / rate, rate, found);
        start = end;
    }
    // Each beat weighs the same, so that a few large movements cannot shape the average.
    Wave beatTemplate(found.empty() ? 0 : found.front().shape.size());
    for (const FoundBeat& one : found) {
        const double size = std::max(summarise(one.shape).sd, 1e-300);
        std::ranges::transform(beatTemplate, one.shape, beatTemplate.begin(),
                               [&](double sum, double value) { return sum + value / size; });
    }
    std::vector<Beat> beats(found.size());
    std::ranges::transform(found, beats.begin(), [&](FoundBeat& one) {
        one.beat.isClean = correlate(one.shape, beatTemplate).statistic >= cleanCorrelation;
        return one.beat;
    });
    return beats;
}

} // namespace nico
