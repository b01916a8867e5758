#include "core/numeric/forecast/simulated_smoker.h"

#include <algorithm>
#include <cmath>

namespace nico {

SimulatedSmoker::SimulatedSmoker(double dailyLevel, Seed seed)
    : m_random(seed), m_level(dailyLevel), m_spread(m_random.uniform(0.5, 1.2))
{
    const double weekend = m_random.normal(0.12, 0.15);
    for (int day = 0; day < 7; ++day) {
        const bool isWeekend = day == 4 || day == 5;
        m_week[day] = std::exp(m_random.normal(isWeekend ? weekend : 0, 0.05));
    }
}

int SimulatedSmoker::smoke(int day, double share)
{
    const double mean = m_level * share * m_week[weekdayIndex(day)];
    return std::clamp(static_cast<int>(std::lround(m_random.normal(mean, m_spread * std::sqrt(mean)))), 0, maxPerDay);
}

CountSeries simulateDiary(SmokerCourse course, int days, Seed seed)
{
    Random random(seedFor(seed, 0));
    SimulatedSmoker smoker(random.uniform(5, 30), seedFor(seed, 1));
    const double change = random.uniform(0.25, 0.75) * days, pace = random.uniform(0.01, 0.06),
                 relapse = change + random.uniform(4, 18);
    CountSeries diary;
    for (int day = 1; day <= days; ++day) {
        double share = 1;
        if (day > change && course == SmokerCourse::Tapering)
            share = std::exp(-pace * (day - change));
        else if (day > relapse && course == SmokerCourse::Relapsing)
            share = 0.9 * -std::expm1((relapse - day) / 3);
        else if (day > change && course != SmokerCourse::Steady)
            share = random.chance(0.03) ? 0.15 : 0;
        const int count = smoker.smoke(day, share);
        const bool isMissing = day != 1 && day != days && random.chance(0.04);
        if (!isMissing)
            diary.push_back({day, static_cast<double>(count)});
    }
    return diary;
}

} // namespace nico
