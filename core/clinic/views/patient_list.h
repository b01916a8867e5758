#pragma once

#include "core/clinic/clinic.h"
#include "core/records/patients/duplicates.h"

namespace nico {

struct PatientMatches {
    std::vector<PatientEntry> found;
    /// In the whole clinic.
    int total = 0;
};

/// By name, the patients whose name, ID or birth date holds each word of `text`. A negative limit means all.
PatientMatches viewPatients(Clinic& clinic, const QString& text = {}, int limit = -1);

/// Every two records that may be one person.
std::vector<DuplicatePair> viewDuplicates(Clinic& clinic);

/// By the ID that users know, in any letter case. The first gives 0 if there is none, and the second throws.
Id findPatient(Clinic& clinic, const QString& code);
Id requirePatient(Clinic& clinic, const QString& code);

/// An ID to suggest for a new patient.
QString suggestPatientCode(Clinic& clinic);

} // namespace nico
