#pragma once

#include "core/base/text/dates.h"
#include "core/numeric/forecast/goals.h"
#include "core/records/confirmation.h"
#include "core/records/plans/plan.h"

namespace nico {

/// A diary whose last entry is older says nothing of how the patient is doing.
inline constexpr int recentDays = 28;

/// Smoking on so many days after the quit date is a relapse, and on fewer a lapse.
inline constexpr int daysOfARelapse = 3;

/// How the seven days up to the last diary entry compare with the goals.
struct Standing {
    enum class Kind { Unknown, OnTrack, Drifting, Lapse, Relapse };

    Kind kind = Kind::Unknown;
    /// In a sentence, with the numbers.
    QString description;

    [[nodiscard]] bool needsAttention() const { return kind > Kind::OnTrack; }
};
template <>
inline constexpr auto namesOf<Standing::Kind> = nameList("unknown", "on-track", "drifting", "lapse", "relapse");

/// When the goals would reach zero if there were no quit date: the likely day within an 80% range.
struct ZeroDate {
    QDate earliest;
    QDate likely;
    QDate latest;
};

/// One patient's diary, plans and issued weeks, and what follows from them. Days are `dayNumber`s.
struct Tracking {
    Id patient = 0;
    CountSeries diary;
    std::vector<Plan> plans;
    std::vector<IssuedWeek> weeks;
    /// Of the latest attempt. For someone who never had a plan, the goal is zero for a year from then.
    QDate quitDate;

    /// The one that runs now, or null.
    [[nodiscard]] const Plan* plan() const;
    /// Throws if there is none.
    [[nodiscard]] const Plan& requirePlan() const;
    [[nodiscard]] const DayCount* entryOn(int day) const;
    /// From the latest week that covers the day, or null.
    [[nodiscard]] const IssuedDay* issuedFor(int day) const;
    /// Zero from the quit date on, whether or not a week was issued.
    [[nodiscard]] std::optional<int> goalOn(int day) const;
    /// If smoking goes on as the diary suggests. Missing values for an empty diary; `first` is after its last entry.
    [[nodiscard]] std::vector<DayForecast> forecast(int first, int days) const;
    /// The coming week's expected daily count, rounded up and no higher than any recent entry; 0 for an empty diary.
    [[nodiscard]] int usualLevel() const;

    /// Whether the diary is recent enough to cut down from.
    [[nodiscard]] bool canCutDown(QDate day = today()) const;
    [[nodiscard]] Standing standing() const;
    /// Only while cutting down.
    [[nodiscard]] std::optional<ZeroDate> zeroDate() const;
    /// The seven days after a visit, under the plan that runs now.
    [[nodiscard]] IssuedWeek nextWeek(const QDateTime& visit) const;
    /// Whether the last issued week is just this one.
    [[nodiscard]] bool hasIssued(const IssuedWeek& week) const;
    /// The last issued week, unless it is over or its plan has ended.
    [[nodiscard]] const IssuedWeek* runningWeek() const;
    /// What to ask before a handout, if the last issued week has begun. Yes issues the next, and no prints that one.
    [[nodiscard]] std::optional<Confirmation> offerOfNextWeek() const;
    /// What takes the running plan's place when the attempt gets that quit date; nothing if the plan can stay.
    [[nodiscard]] std::optional<Plan> planMovedTo(QDate quitDate) const;

private:
    [[nodiscard]] const Plan* planOn(int day) const;
    [[nodiscard]] std::vector<GoalOutcome> outcomes() const;
};

} // namespace nico
