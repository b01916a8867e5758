#pragma once

#include "core/base/names.h"
#include "core/numeric/forecast/series.h"
#include "core/numeric/random.h"

namespace nico {

enum class SmokerCourse { Steady, Tapering, Quitting, Relapsing };
template <>
inline constexpr auto namesOf<SmokerCourse> = nameList("steady", "tapering", "quitting", "relapsing");

/// A SIMULATED smoker with a personal level, week and day-to-day spread.
class SimulatedSmoker {
public:
    SimulatedSmoker(double dailyLevel, Seed seed);

    /// The count on a day on which they smoke `share` of their usual amount.
    int smoke(int day, double share = 1);

private:
    Random m_random;
    double m_level;
    double m_spread;
    std::array<double, 7> m_week{};
};

/// Days from 1 on, a few of them missing. The change of course comes in the middle half of the diary.
CountSeries simulateDiary(SmokerCourse course, int days, Seed seed);

} // namespace nico
