#include "core/numeric/pulse/aliasing.h"

#include "core/base/sequence.h"
#include "core/numeric/summary.h"

#include <Eigen/Core>

#include <complex>
#include <numbers>

namespace nico {
namespace {

constexpr int cyclePoints = 24;
/// A value for each point of a beat's cycle. Of a swing, it is the size and the phase.
using Cycle = Eigen::Vector<std::complex<double>, cyclePoints>;

std::complex<double> turnedBy(double turns)
{
    return std::polar(1.0, 2 * std::numbers::pi * turns);
}

/// From the foot of the beat before to this one's, however long that took.
Cycle cycleBefore(const Beat& beat, const Wave& wave, double rate)
{
    constexpr double footToRise = 0.15;
    Cycle cycle;
    for (int point = 0; point < cyclePoints; ++point) {
        const double position = rate * (beat.time + beat.interval * (1.0 * point / cyclePoints - 1 - footToRise));
        const int index = std::clamp(static_cast<int>(position), 0, sizeOf(wave) - 2);
        cycle[point] = std::lerp(wave[index], wave[index + 1], position - index);
    }
    return cycle;
}

struct BreathResponse {
    Cycle meanBeat;
    /// How each point of the cycle moves with the rhythm.
    Cycle swing;
};

BreathResponse responseOf(const Wave& wave, double rate, const std::vector<Beat>& beats, const Wave& breathTimes)
{
    Cycle sum = Cycle::Zero(), turnedSum = Cycle::Zero();
    std::complex<double> sumOfTurns;
    double count = 0;
    for (const Beat& beat : beats) {
        const auto next = std::ranges::upper_bound(breathTimes, beat.time);
        const Cycle cycle = cycleBefore(beat, wave, rate);
        if (next == breathTimes.begin() || next == breathTimes.end() || cycle.hasNaN())
            continue;
        const auto turn = turnedBy(-(beat.time - next[-1]) / (next[0] - next[-1]));
        sum += cycle;
        turnedSum += turn * cycle;
        sumOfTurns += turn;
        ++count;
    }
    return {.meanBeat = sum / count, .swing = turnedSum - sumOfTurns * sum / count};
}

/// The power of what no weighted sum of these parts gives, by Gram and Schmidt.
double powerLeft(Cycle whole, std::vector<Cycle> parts)
{
    for (auto part = parts.begin(); part != parts.end(); ++part) {
        for (auto earlier = parts.begin(); earlier != part; ++earlier)
            *part -= earlier->dot(*part) * *earlier;
        part->normalize();
        whole -= part->dot(whole) * *part;
    }
    return whole.squaredNorm();
}

/// What is left of the swing if breathing at this rate moves the level, and scales, shifts and stretches each beat.
double misfitOf(const BreathResponse& response, double breathsPerBeat)
{
    const Cycle& mean = response.meanBeat;
    Cycle level, size, shift, stretch;
    for (int point = 0; point < cyclePoints; ++point) {
        level[point] = turnedBy(breathsPerBeat * point / cyclePoints);
        size[point] = mean[point] - mean.real().minCoeff();
        shift[point] = mean[(point + 1) % cyclePoints] - mean[(point + cyclePoints - 1) % cyclePoints];
        stretch[point] = 1.0 * point * shift[point];
    }
    return powerLeft(response.swing, {level, size, shift, stretch});
}

} // namespace

bool isTrueBreath(const Wave& wave, double rate, const std::vector<Beat>& beats, const Wave& breathTimes)
{
    Wave intervals(beats.size());
    std::ranges::transform(beats, intervals.begin(), &Beat::interval);
    const double pulse = 60 / summarise(intervals).mean;
    const double breaths = 60.0 * (sizeOf(breathTimes) - 1) / (breathTimes.back() - breathTimes.front());
    const BreathResponse response = responseOf(wave, rate, beats, breathTimes);
    const double misfit = misfitOf(response, breaths / pulse);
    const auto isRuledOut = [&](double fasterBreaths) {
        // A rate that an adult may well reach must fit clearly worse. Any other must only not fit clearly better.
        constexpr double fastestLikelyBreaths = 52, clearlyWorse = 1.5, clearlyBetter = 0.5;
        const double limit = std::abs(fasterBreaths) <= fastestLikelyBreaths ? clearlyWorse : clearlyBetter;
        return misfitOf(response, fasterBreaths / pulse) > limit * misfit;
    };
    // A breath just slower than the pulse seems to run backwards, so its rate is negative here.
    return isRuledOut(breaths - pulse) && isRuledOut(breaths + pulse);
}

} // namespace nico
