#include "core/numeric/pulse/breathing.h"

#include "core/base/sequence.h"
#include "core/numeric/pulse/aliasing.h"
#include "core/numeric/summary.h"

#include <array>
#include <numbers>

namespace nico {
namespace {

// The search goes far above any adult's breathing, or a harmonic of a breath that it missed would pass for a slow one.
constexpr double seriesRate = 4, slowestBreaths = 5, fastestBreaths = 90, breathStep = 0.25, nearBreaths = 2.5;
constexpr int rateSteps = static_cast<int>((fastestBreaths - slowestBreaths) / breathStep) + 1;

double breathsAt(int step)
{
    return slowestBreaths + step * breathStep;
}

/// One value of each beat on an even grid, without its slow drift and with its outliers clipped.
Wave resampledSeries(const std::vector<Beat>& beats, double (*valueOf)(const Beat&))
{
    Wave series;
    for (int next = 1; next < sizeOf(beats);) {
        const double time = beats.front().time + sizeOf(series) / seriesRate;
        const Beat &a = beats[next - 1], &b = beats[next];
        if (time > b.time)
            ++next;
        else
            series.push_back(std::lerp(valueOf(a), valueOf(b), (time - a.time) / (b.time - a.time)));
    }
    series = bandPass(series, 1, 7 * seriesRate);
    const auto sorted = sortedValues(series);
    const double limit = std::max(quantile(sorted, 0.9) - quantile(sorted, 0.1), 1e-12);
    for (double& value : series)
        value = std::clamp(value / limit, -1.0, 1.0);
    return series;
}

/// The share of the power at each breathing rate, by Welch's method, with segments normalised so that each counts
/// alike.
Wave spectrumOf(const Wave& series, double fastest)
{
    const int length = static_cast<int>(40 * seriesRate), hop = length / 4;
    Wave times(length), spectrum(rateSteps);
    std::ranges::transform(indices(length), times.begin(), [](int i) { return i / seriesRate; });
    const int segments = (sizeOf(series) - length) / hop + 1;
    for (int segment = 0; segment < segments; ++segment) {
        Wave powers = periodogram(times, std::span(series).subspan(1L * segment * hop, length), slowestBreaths / 60,
                                  breathStep / 60, rateSteps);
        // Slow waves of the circulation would otherwise outweigh the breath.
        for (int step = 0; step < rateSteps; ++step)
            powers[step] *= breathsAt(step) <= fastest ? breathsAt(step) : 0;
        const double total = std::max(std::accumulate(powers.begin(), powers.end(), 0.0), 1e-300);
        std::ranges::transform(spectrum, powers, spectrum.begin(),
                               [&](double sum, double power) { return sum + power / total / segments; });
    }
    return spectrum;
}

bool areNear(int step, int other)
{
    return std::abs(step - other) * breathStep <= nearBreaths;
}
Wave bandPowers(const Wave& spectrum)
{
    Wave shares(rateSteps);
    for (int step = 0; step < rateSteps; ++step)
        for (int other = 0; other < rateSteps; ++other)
            shares[step] += areNear(step, other) ? spectrum[other] : 0;
    return shares;
}

/// The times at which the series, filtered around this rate, crosses zero upwards.
Wave crossingTimes(const Wave& series, double startSeconds, double breaths)
{
    const double period = 60 / breaths * seriesRate, width = 0.7 * period;
    const int radius = static_cast<int>(2.5 * width);
    Wave filtered(series.size()), kernel(radius + 1);
    for (int lag = 0; lag <= radius; ++lag)
        kernel[lag] = std::exp(-0.5 * std::pow(lag / width, 2)) * std::cos(2 * std::numbers::pi * lag / period);
    for (int i = 0; i < sizeOf(series); ++i)
        for (int j = std::max(i - radius, 0); j < std::min(i + radius + 1, sizeOf(series)); ++j)
            filtered[i] += series[j] * kernel[std::abs(j - i)];
    Wave times;
    for (int i = 1; i < sizeOf(filtered); ++i)
        if (filtered[i - 1] < 0 && filtered[i] >= 0)
            times.push_back(startSeconds + (i - filtered[i] / (filtered[i] - filtered[i - 1])) / seriesRate);
    return times;
}

/// The time of each breath as the beats show it. Empty unless their series agree on one rhythm.
Wave apparentBreathTimes(const std::vector<Beat>& beats)
{
    constexpr double shortestSeconds = 55;
    if (beats.size() < 2 || beats.back().time - beats.front().time < shortestSeconds)
        return {};
    const std::array allSeries{resampledSeries(beats, [](const Beat& beat) { return beat.peak; }),
                               resampledSeries(beats, [](const Beat& beat) { return beat.trough; }),
                               resampledSeries(beats, [](const Beat& beat) { return beat.size(); }),
                               resampledSeries(beats, [](const Beat& beat) { return beat.interval; })};
    // The Nyquist limit: beats cannot show a rhythm faster than half their own.
    const double fastest = 0.5 * 60 * sizeOf(beats) / (beats.back().time - beats.front().time);
    std::array<Wave, allSeries.size()> spectra, shares;
    Wave fused(rateSteps);
    for (int s = 0; s < sizeOf(allSeries); ++s) {
        spectra[s] = spectrumOf(allSeries[s], fastest);
        shares[s] = bandPowers(spectra[s]);
        std::ranges::transform(fused, shares[s], fused.begin(),
                               [](double sum, double share) { return sum + share * share / 4; });
    }
    const int best = argMax(fused);
    // The two clearest series must hold well over the share that noise would give them.
    auto clearest = indices(sizeOf(shares));
    std::ranges::sort(clearest, std::greater(), [&](int s) { return shares[s][best]; });
    const double noiseShare = 2 * nearBreaths / (std::min(fastest, fastestBreaths) - slowestBreaths);
    constexpr double minExcessShare = 0.18;
    if ((shares[clearest[0]][best] + shares[clearest[1]][best]) / 2 < noiseShare + minExcessShare)
        return {};
    const int peak = std::ranges::max(indices(rateSteps), {},
                                      [&](int step) { return areNear(step, best) ? spectra[clearest[0]][step] : 0; });
    return crossingTimes(allSeries[clearest[0]], beats.front().time, breathsAt(peak));
}

} // namespace

std::vector<double> breathIntervals(const Wave& wave, double rate, const std::vector<Beat>& beats)
{
    const Wave times = apparentBreathTimes(beats);
    if (times.size() < 2 || !isTrueBreath(wave, rate, beats, times))
        return {};
    Wave intervals(times.size() - 1);
    std::transform(times.begin() + 1, times.end(), times.begin(), intervals.begin(), std::minus());
    return intervals;
}

} // namespace nico
