#pragma once

#include "core/records/attempts/agreement.h"

#include <vector>

namespace nico {

inline constexpr std::array followUpWeeks{4, 12, 26, 52};
/// Smoking counts against an attempt from this day after the quit date on.
inline constexpr int graceDays = 14;

/// From here on the Russell Standard applies, which allows a few cigarettes and lets people leave the denominator.
inline constexpr int longTermWeeks = 26;
/// The 48-hour rule: a quit is the service's only if the patient was seen by so many days after the quit date.
inline constexpr int daysToFirstContact = 2;

/// The days on which a follow-up counts, both ends included.
struct FollowUpWindow {
    int weeks;
    QDate opens;
    QDate closes;

    [[nodiscard]] bool holds(QDate day) const { return day >= opens && day <= closes; }
};

/// What a clinic may set for itself.
struct OutcomeRules {
    /// A quit is verified by a CO below the cut-off, in ppm.
    int coCutOff = 10;
    int coCutOffInPregnancy = 4;
    /// From this CO on, a visit raises a medical alert.
    int coAlert = 50;
    /// How late the follow-ups after the first may be. The 4-week window is fixed at days 25 to 42.
    int daysLate = 14;
    /// The model of the CO monitor, which reports state beside the cut-off.
    QString monitor;

    [[nodiscard]] int cutOffFor(bool pregnant) const { return pregnant ? coCutOffInPregnancy : coCutOff; }
    [[nodiscard]] FollowUpWindow windowOf(QDate quitDate, int weeks) const;
    [[nodiscard]] QString describeCutOff() const;
    void check() const;
    bool operator==(const OutcomeRules&) const = default;
};

struct FollowUpAnswer {
    Id visit;
    QDate day;
    Amount sinceGrace;
    std::optional<bool> smokedThisWeek;
    std::optional<int> co;
    bool pregnant;

    static FollowUpAnswer givenAt(const Visit& visit);
};

struct FollowUp {
    FollowUpWindow window;
    Outcome outcome;
    /// The 7-day point prevalence: an answer in the window said so. Empty if none was asked.
    std::optional<bool> smokeFreeWeek;
    bool coTested = false;
    /// The outcome came with a list, and no visit stands behind it.
    bool isImported = false;
};

/// An attempt with all that decides its outcomes.
struct Episode {
    Attempt attempt;
    /// The day on which the patient's next attempt began, if one did.
    QDate replaced;
    /// Those given while it was the patient's attempt, in a window or not.
    std::vector<FollowUpAnswer> answers;
    QDate died;
    /// The patient had stopped before they came to the service, whose figures leave the attempt out.
    bool beganBeforeCare = false;

    /// As it stands on `day`.
    [[nodiscard]] FollowUp followUp(int weeks, const OutcomeRules& rules, QDate day) const;
    [[nodiscard]] std::optional<FollowUpWindow> windowOn(QDate day, const OutcomeRules& rules) const;
    /// The weeks of the last follow-up whose window has closed by `day`; 0 if none has.
    [[nodiscard]] int weeksObserved(const OutcomeRules& rules, QDate day) const;
};

/// In the order of their quit dates, whenever they were entered. `visits` are in the order of time, and each follow-up
/// among them is told its attempt.
std::vector<Episode> episodesOf(std::vector<Agreement> agreements, std::vector<Visit>& visits, QDate died);

QString labelOf(Outcome outcome);
QString labelOf(const FollowUp& followUp);
/// "4-week follow-up".
QString followUpLabel(int weeks);

} // namespace nico
