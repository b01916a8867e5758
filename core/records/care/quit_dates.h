#pragma once

#include "core/records/care/patient_record.h"
#include "core/records/confirmation.h"

namespace nico {

/// The attempt that has this quit date once `clinician` has agreed it on `day`. A date that had not yet come, or was
/// agreed that same day, is moved; after one that had come, this is a new attempt, whose id is 0.
Attempt attemptWithQuitDate(const PatientRecord& record, QDate quitDate, QDate day, Id clinician);

/// Of a date that has passed, and of one that ends the attempt before it.
Confirmations questionsOnQuitDate(const PatientRecord& record, QDate quitDate, QDate day);

} // namespace nico
