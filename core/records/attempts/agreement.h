#pragma once

#include "core/records/attempts/visit.h"

#include <vector>

namespace nico {

/// One occasion on which a quit date was agreed: at a visit, with a plan, or on its own. Agreements are what is stored,
/// and attempts follow from them.
struct Agreement : Attempt {
    /// 0 unless it was part of a visit, with which it is then corrected, moved and voided.
    Id visit = 0;
    /// The record that it was entered on, which a merge does not change.
    Id enteredFor = 0;
    /// Its aids then count from that day, and overrule those of the visits up to it.
    QDate aidsCorrectedOn;
    QString voidReason;

    bool operator==(const Agreement&) const = default;
};

/// An attempt with the agreements that it is made of. It has the first one's id, and the sum of their revisions.
struct AgreedAttempt {
    Attempt attempt;
    std::vector<Id> agreements;
    /// Those of them whose date has not been moved since.
    std::vector<Id> standing;
};

/// In the order of their quit dates. It depends on the dates alone, and not on the order of entry. `visits` are in the
/// order of time.
///
/// A date that is agreed before the last one has passed moves it, and one that is agreed later begins a new attempt.
/// But a date within 14 days of another is that same attempt if it is told afterwards, or comes from a merged record.
/// Of two such dates, the one that the 4-week follow-up was timed by holds, or else the later told.
std::vector<AgreedAttempt> attemptsFrom(std::vector<Agreement> agreements, const std::vector<Visit>& visits);

/// The agreement from which just this attempt follows.
Agreement soleAgreementOf(const Attempt& attempt);

/// The agreement with what the user has changed of its attempt.
Agreement withCorrection(Agreement agreement, const AgreedAttempt& before, const Attempt& after);

} // namespace nico
