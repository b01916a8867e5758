#pragma once

#include "core/records/care/patient_record.h"
#include "core/records/service/settings.h"
#include "core/study/data/preset.h"
#include "core/study/data/source.h"

namespace nico {

/// Why no outlook model may learn from the patient or be applied to them; empty if one may.
QString unfitForOutlook(const Patient& patient, const Intake& intake);

/// The intake's answers, with the age and sex, and the FTND as it stood on that day.
Answers knownAtIntake(const PatientRecord& record, const Intake& intake);

/// An attempt whose 4-week window has closed, with what was known by its quit date.
struct OutlookCase {
    Id patient;
    Id attempt;
    bool consents;
    Answers known;
    /// The study's outcome: having quit by self-report, or for COPD not having quit. The lost count as smoking.
    bool happened;
};

/// The patient's, if they were an adult, were not pregnant and had an intake; for the COPD study, if they have COPD.
std::vector<OutlookCase> outlookCases(const PatientRecord& record, const Preset& preset, const OutcomeRules& rules);

/// Those of patients who consent to research. Its columns are `patient` and `session` (the attempt), the preset's
/// outcome, and each question that anyone has answered.
Source intakeSource(std::vector<OutlookCase> cases, const Preset& preset, const ClinicInfo& clinic);

} // namespace nico
