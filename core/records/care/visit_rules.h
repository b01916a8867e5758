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

/// Asks about an answer that says less than is known, and throws for one outside every window.
Confirmations questionsOnAnswer(const PatientRecord& record, const Visit& visit, const OutcomeRules& rules);

/// Raises each follow-up's answer to what the visits and the diary show up to its day, whenever they were entered. Of
/// the diary it needs the days with smoking.
void weighAnswers(PatientRecord& record, const CountSeries& diary);

/// Only a clear answer changes the status, and only if nothing later is known.
void updateSmoking(Patient& patient, const Visit& visit);

/// The visit's attempt with the visit's aids, if it is to take them. Those that come after the quit date do not
/// change what the attempt began with.
std::optional<Attempt> attemptTakingAids(const PatientRecord& record, const Visit& visit);

} // namespace nico
