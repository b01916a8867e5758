#include "demo/demo_diaries.h"

#include "core/clinic/commands/attempts.h"
#include "core/clinic/commands/diary.h"
#include "core/clinic/views/chart.h"
#include "core/numeric/forecast/simulated_smoker.h"

namespace nico {
namespace {

/// Someone who struggles hardly cuts down, and after the quit date settles at a part of their old level.
double nextLevel(double level, double usualLevel, int goal, bool struggles)
{
    if (!struggles)
        return 0.9 * goal;
    return goal > 0 ? 0.995 * level : 0.8 * std::max(level, 0.3 * usualLevel);
}

} // namespace

void addDemoDiary(Clinic& clinic, Id patient, double dailyLevel, Random& random)
{
    SimulatedSmoker smoker(dailyLevel, random.below(INT32_MAX));
    const int now = dayNumber(today()), lastVisit = now - random.below(7), weeks = random.below(4),
              planned = lastVisit - 7 * weeks;
    const int first = random.chance(0.5) ? now - 85 : planned - 14;
    const auto kind = static_cast<PlanKind>(random.below(3));
    const bool hasPlan = random.chance(0.7), struggles = random.chance(0.25);

    Tracking tracking;
    double level = dailyLevel;
    for (int day = first; day <= now; ++day) {
        if (const auto goal = tracking.goalOn(day))
            level = nextLevel(level, dailyLevel, *goal, struggles);
        if (day < now && (day == first || random.chance(0.95)))
            tracking.diary.push_back({day, 1.0 * smoker.smoke(day, level / dailyLevel)});
        const bool isVisitDay = hasPlan && day >= planned && (day - planned) % 7 == 0;
        if (!isVisitDay)
            continue;

        const ScopedFakeTime visit(dateOf(day).startOfDay().addSecs(10 * 3600));
        saveDiary(clinic, patient, tracking.diary);
        if (day == planned)
            startPlan(
                clinic,
                {.patient = patient, .kind = kind, .quitDate = today().addDays(kind == PlanKind::QuitDate ? 10 : 56)});
        else
            issueWeek(clinic, patient);
        tracking = viewChart(clinic, patient).record.tracking;
    }
    saveDiary(clinic, patient, tracking.diary);
}

} // namespace nico
