#pragma once

#include "core/records/care/patient_record.h"
#include "core/records/confirmation.h"

namespace nico {

/// A quit date that `clinician` agrees on `day`. With no day it is agreed today or, if it has passed, entered late.
Agreement newAgreement(const PatientRecord& record, QDate quitDate, QDate day, Id clinician);

/// The record's attempt that has that agreement, and its agreements. Throws if it is voided.
AgreedAttempt attemptWith(const PatientRecord& record, Id agreement);

/// About a date that has passed, and about what an agreement has done to the attempts: begun one that ends another,
/// or one that the figures leave out.
Confirmations questionsOnAgreement(const Agreement& agreement, const PatientRecord& before, const PatientRecord& after);

} // namespace nico
