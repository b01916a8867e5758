#pragma once

#include "core/clinic/alerts.h"
#include "core/clinic/ftnd.h"
#include "core/clinic/intake.h"
#include "core/plan/tracking.h"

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
