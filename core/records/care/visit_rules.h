#pragma once

#include "core/records/care/patient_record.h"

namespace nico {

/// The follow-up that a visit on some day would be.
struct FollowUpQuestion {
    Attempt attempt;
    FollowUpWindow window;
    /// The least that the earlier visits and the diary show to have been smoked from day 14 on.
    Amount known;
    /// Whether the visit before was no later than day 14, or itself found none smoked since. "None since last time"
    /// then answers the question.
    bool followsFromLastVisit;
    /// No other visit has answered it yet.
    bool isOwed;

    [[nodiscard]] QDate graceEnds() const { return attempt.quitDate.addDays(graceDays); }
    /// The answer, if it follows from what is known and from what was smoked since the last visit.
    [[nodiscard]] std::optional<Amount> impliedAnswer(std::optional<Amount> smoked) const
    {
        const bool follows = known == Amount::More || (followsFromLastVisit && smoked == Amount::None);
        return follows ? std::optional(known) : std::nullopt;
    }
};

/// `visit` needs its time, and its id if it is being corrected.
std::optional<FollowUpQuestion> followUpAt(const PatientRecord& record, const Visit& visit, const OutcomeRules& rules);

/// About an answer that says less than is known, one outside every window, and one that is owed and missing.
Confirmations questionsOnAnswer(const PatientRecord& record, const Visit& visit, const OutcomeRules& rules);

/// Raises each follow-up's answer to what the visits and the diary show up to its day, whenever they were entered. Of
/// the diary it needs the days with smoking.
void weighAnswers(PatientRecord& record, const CountSeries& diary);

/// The day from which a visit asks what was smoked.
struct SmokedSince {
    /// Invalid at a first visit before any quit date.
    QDate day;
    bool isQuitDate = false;
};

SmokedSince smokedSinceAt(const PatientRecord& record, const Visit& visit);

/// A visit in that window which did not ask the follow-up's question, while no other has; null if there is none.
const Visit* visitThatCouldAnswer(const PatientRecord& record, const FollowUp& followUp);

/// What the visits that are not voided say of whether the patient smokes.
std::vector<SmokingHistory::Finding> smokingFoundAt(const std::vector<Visit>& visits, QDate died);

/// If visits are dated after the patient's death, and so would no longer count.
Confirmations questionsOnDeath(const PatientRecord& record);

} // namespace nico
