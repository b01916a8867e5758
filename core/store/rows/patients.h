#pragma once

#include "core/records/patients/contact.h"
#include "core/records/patients/ftnd.h"
#include "core/store/clinic.h"

namespace nico {

/// What a list shows of a patient.
struct PatientEntry {
    Id id;
    QString code;
    QString name;
    QDate born;

    [[nodiscard]] QString describe() const;
};

bool Patient::*consentField(ConsentChange::Kind kind);

/// Adds the patient, or changes the one with its id. Throws if the code is taken, or if someone else has changed
/// the patient since `patient` was loaded.
Id savePatient(Clinic& clinic, Patient patient);
Patient loadPatient(Clinic& clinic, Id id);
/// By the ID that users know, in any letter case. Throws if there is none.
Patient loadPatientByCode(Clinic& clinic, const QString& code);

/// By name, the patients whose name, ID or ISO birth date holds each word of `text`. A negative limit means all.
std::vector<PatientEntry> searchPatients(Clinic& clinic, const QString& text = {}, int limit = -1);
std::vector<PatientEntry> likelyDuplicates(Clinic& clinic, const Patient& patient);
/// What patients were called before a correction, or in a record that was merged into theirs.
std::vector<PatientEntry> formerIdentities(Clinic& clinic);

/// Every two records in the clinic that may be one person.
std::vector<std::pair<PatientEntry, PatientEntry>> duplicatePairs(Clinic& clinic);
/// 0 if there is none.
Id patientWithCode(Clinic& clinic, const QString& code);
std::vector<Id> consentingPatients(Clinic& clinic);
/// Of those, the ones who have had both a session and an FTND.
std::vector<Id> testedConsentingPatients(Clinic& clinic);
int patientCount(Clinic& clinic);
/// A number that no patient has as their ID, and that was not suggested for an erased one, to suggest for a new one.
QString unusedPatientCode(Clinic& clinic);

Id addFtnd(Clinic& clinic, const Ftnd& test);
void voidFtnd(Clinic& clinic, const Ftnd& test, const QString& reason);
/// Newest first, voided ones included.
std::vector<Ftnd> ftndsOf(Clinic& clinic, Id patient);

} // namespace nico
