#pragma once

#include "core/records/patients/duplicates.h"
#include "core/store/store.h"

namespace nico {

/// Both with the smoking statuses, and with a dated row for each consent that is given or withdrawn.
Id insertPatient(Store& store, const Patient& patient);
void revisePatient(Store& store, const Patient& before, const Patient& after);

/// By the ID that users know, in any letter case; 0 if there is none.
Id selectPatientWithCode(Store& store, const QString& code);
int countPatients(Store& store);
/// A number that no patient has as their ID, and that was not suggested for an erased one.
QString selectUnusedCode(Store& store);

/// By name, the patients whose name, ID or ISO birth date holds each word of `text`. A negative limit means all.
std::vector<PatientEntry> selectPatients(Store& store, const QString& text = {}, int limit = -1);
/// Those who share the year of birth, or else the day and month.
std::vector<PatientEntry> selectPatientsBornLike(Store& store, QDate born);
/// What patients were called before a correction, or in a record that was merged into theirs.
std::vector<PatientEntry> selectFormerIdentities(Store& store, Id patient = 0);

} // namespace nico
