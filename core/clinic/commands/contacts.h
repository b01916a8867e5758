#pragma once

#include "core/clinic/clinic.h"
#include "core/records/patients/contact.h"

namespace nico {

/// In place of the one that is booked. Throws for a day that has passed.
void bookAppointment(Clinic& clinic, Id patient, const QDateTime& due, Id atVisit = 0);
/// Takes it off the list: as missed if its time has passed, and otherwise as cancelled.
void closeAppointment(Clinic& clinic, const Appointment& appointment, Id atVisit = 0);

/// Throws if the patient does not allow contact.
void logCall(Clinic& clinic, const Call& call);

} // namespace nico
