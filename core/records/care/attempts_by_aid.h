#pragma once

#include "core/records/care/patient_record.h"
#include "core/records/service/settings.h"
#include "core/study/data/source.h"
#include "core/study/trials/trial_plan.h"

namespace nico {

/// A clinic's attempts as a table to compare aids on, gathered patient by patient.
class AttemptsByAid {
public:
    /// Throws unless `weeks` is that of a follow-up.
    AttemptsByAid(const ClinicInfo& clinic, int weeks);

    /// Takes the patient's first attempt whose follow-up is over, so that rows are independent. As in the service's
    /// figures, one from before care does not count, nor one of someone who died or moved away.
    void add(const PatientRecord& record);

    /// Its columns are `aid`, `quit` and `co_verified`, which are missing for the lost, and `age`, `sex`, `ftnd` and
    /// `pregnant` as on the quit date. Throws if it has no rows.
    [[nodiscard]] Source toSource() const;

private:
    OutcomeRules m_rules;
    int m_weeks;
    Source m_source;
};

/// Compares each aid with the commonest on self-reported quits.
TrialPlan planByAid(const Source& attempts);

} // namespace nico
