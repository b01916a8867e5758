#pragma once

#include "core/clinic/clinic.h"
#include "core/records/care/patient_record.h"

namespace nico {

/// One patient's whole record, with what it takes to read it.
struct PatientChart {
    ClinicInfo clinic;
    std::vector<User> users;
    PatientRecord record;
};

PatientChart viewChart(Clinic& clinic, Id patient);

// The same for a page that the patient takes home.

/// Throws unless an issued week is running.
PatientChart viewHandout(Clinic& clinic, Id patient);
PatientChart viewBlankWeek(Clinic& clinic, Id patient);

struct VisitChart : PatientChart {
    Visit visit;
};

// The same for what goes to another service. The visit 0 is the latest, and a voided one is refused.

VisitChart viewVisitSummary(Clinic& clinic, Id patient, Id visit);
VisitChart viewLetter(Clinic& clinic, Id patient, Id visit);

/// For other views, which note their own audit entries.
PatientChart readChart(Store& store, Id patient);

} // namespace nico
