#include "demo/demo_diaries.h"

#include "core/base/text/dates.h"
#include "core/numeric/forecast/simulated_smoker.h"
#include "core/records/plans/tracking.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/plans.h"

namespace nico {

void addDemoDiary(Clinic& clinic, Id patient, double dailyLevel, Random& random)
{
    SimulatedSmoker smoker(dailyLevel, random.below(INT32_MAX));
    const int now = dayNumber(today()), lastVisit = now - random.below(7), weeks = random.below(4),
              planned = lastVisit - 7 * weeks;
    const int first = random.chance(0.5) ? now - 85 : planned - 14;
    const auto kind = static_cast<PlanKind>(random.below(3));
    const bool hasPlan = random.chance(0.7), struggles = random.chance(0.25);
    Tracking tracking{patient};
    double level = dailyLevel;
    for (int day = first; day <= now; ++day) {
        if (const auto goal = tracking.goalOn(day))
            level = struggles ? std::max(level, dailyLevel * (*goal > 0 ? 0 : 0.3)) * (*goal > 0 ? 0.995 : 0.8)
                              : 0.9 * *goal;
        if (day < now && (day == first || random.chance(0.95)))
            tracking.diary.push_back({day, 1.0 * smoker.smoke(day, level / dailyLevel)});
        if (!hasPlan || day < planned || (day - planned) % 7 != 0)
            continue;
        const QDateTime visit = dateOf(day).startOfDay().addSecs(10 * 3600);
        if (day == planned) {
            Plan& plan = tracking.plans.emplace_back(Plan{0, patient, visit.date(), kind,
                                                          visit.date().addDays(kind == PlanKind::QuitDate ? 10 : 56),
                                                          usualShare, std::max(tracking.usualLevel(), 1)});
            plan.id = addPlan(clinic, plan);
        }
        addIssuedWeek(clinic, patient, tracking.weeks.emplace_back(tracking.nextWeek(visit)));
    }
    saveDiary(clinic, patient, tracking.diary);
}

} // namespace nico
