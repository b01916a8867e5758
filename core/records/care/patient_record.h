#pragma once

#include "core/records/patients/ftnd.h"
#include "core/records/patients/intake.h"
#include "core/records/plans/tracking.h"
#include "core/records/sessions/alerts.h"

namespace nico {

/// What has been measured, asked and agreed for one patient, voided entries included. Each list is oldest first.
struct PatientRecord {
    Patient patient;
    std::vector<Ftnd> ftnds;
    std::vector<Session> sessions;
    std::vector<Intake> intakes;
    std::vector<Episode> episodes;
    std::vector<Visit> visits;

    static PatientRecord load(Clinic& clinic, Id patient);

    [[nodiscard]] PatientRecord withoutVoided() const;
};

} // namespace nico
