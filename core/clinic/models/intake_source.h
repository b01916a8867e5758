#pragma once

#include "core/records/patients/intake.h"
#include "core/records/patients/patient.h"
#include "core/store/clinic.h"
#include "core/study/data/preset.h"
#include "core/study/data/source.h"

namespace nico {

/// Why no outlook model may learn from the patient or be applied to them; empty if one may.
QString unfitForOutlook(const Patient& patient, const Intake& intake);

/// The intake's answers, with the age and sex, and the FTND as it stood on that day.
Answers knownAtIntake(Clinic& clinic, const Patient& patient, const Intake& intake);

/// An attempt whose 4-week window has closed, with what was known by its quit date.
struct OutlookCase {
    Id patient;
    Id attempt;
    bool consents;
    Answers known;
    /// The study's outcome: having quit by self-report, or for COPD not having quit. The lost count as smoking.
    bool happened;
};

/// Of adults who were not pregnant and had an intake; for the COPD study, of those with COPD.
std::vector<OutlookCase> outlookCases(Clinic& clinic, const Preset& preset);

/// Those of patients who consent to research. Its columns are `patient` and `session` (the attempt), the preset's
/// outcome, and each question that anyone has answered.
Source intakeSource(Clinic& clinic, const Preset& preset);

} // namespace nico
