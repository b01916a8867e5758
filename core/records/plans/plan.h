#pragma once

#include "core/base/names.h"
#include "core/numeric/forecast/series.h"
#include "core/numeric/summary.h"
#include "core/records/id.h"

#include <QDateTime>

#include <optional>

namespace nico {

enum class PlanKind { QuitDate, FixedShare, LearnedRate };
template <>
inline constexpr auto namesOf<PlanKind> = nameList("quit-date", "fixed-share", "learned-rate");

inline constexpr double usualShare = 0.8;

struct Plan {
    Id id = 0;
    Id patient = 0;
    QDate made;
    PlanKind kind = PlanKind::QuitDate;
    /// From this day on, the goal is zero.
    QDate quitDate;
    double share = usualShare;
    /// When cutting down, no goal is above this.
    int startLevel = 0;
    /// Its last day; invalid while it runs.
    QDate ended;
    QString endReason;
    int revision = 0;

    [[nodiscard]] bool cutsDown() const { return kind != PlanKind::QuitDate; }
};

/// Throws for a plan that cannot be followed.
void checkPlan(const Plan& plan);

/// One day's forecast and goal as the patient was given them. With an empty diary the forecast's values are missing.
struct IssuedDay {
    DayForecast forecast;
    std::optional<int> goal;
    /// What a cutting-down goal was a share of.
    double expected = missingValue;
};

struct IssuedWeek {
    Id plan = 0;
    QDateTime issued;
    /// The share kept from the week before, when cutting down.
    double rate = missingValue;
    std::vector<IssuedDay> days;
    Id id = 0;
};

QString labelOf(PlanKind kind);

} // namespace nico
