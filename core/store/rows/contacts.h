#pragma once

#include "core/records/patients/contact.h"
#include "core/store/clinic.h"

namespace nico {

/// In place of the one that is booked. Throws for a day that has passed.
void bookAppointment(Clinic& clinic, Id patient, const QDateTime& due);
/// As it is, for what has happened already.
void addAppointment(Clinic& clinic, const Appointment& appointment);
/// Ends the booked one, if there is one: as missed if its time has passed, and otherwise as cancelled.
void closeAppointment(Clinic& clinic, Id patient);
/// A visit on that day keeps the appointment of that day, and shows that an earlier one was missed.
void attendAppointment(Clinic& clinic, Id patient, QDate day);

std::optional<Appointment> bookedAppointment(Clinic& clinic, Id patient);
/// The whole clinic's that are still booked, up to the end of that day; earliest first.
std::vector<Appointment> bookedUpTo(Clinic& clinic, QDate day);
std::vector<Appointment> appointmentsOf(Clinic& clinic, Id patient);

/// Throws if the patient does not allow contact.
void logCall(Clinic& clinic, const Call& call);
/// Both oldest first.
std::vector<Call> callsOf(Clinic& clinic, Id patient);
std::vector<ConsentChange> consentChangesOf(Clinic& clinic, Id patient);

} // namespace nico
