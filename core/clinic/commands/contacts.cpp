#include "core/clinic/commands/contacts.h"

#include "core/clinic/commands/common_steps.h"

namespace nico {

void bookAppointment(Clinic& clinic, Id patient, const QDateTime& due, Id atVisit)
{
    clinic.command(Right::Care, [&](Store& store) {
        if (due.date() < today() || due.date() > today().addYears(2))
            fail(ErrorKind::BadInput, tr("An appointment must lie between today and two years from now."));
        const PatientRecord record = readRecord(store, patient, Part::Contacts);
        record.patient.requireAliveOn(due.date());
        if (const Appointment* booked = record.bookedAppointment()) {
            if (booked->due == due)
                return;
            closeAppointment(clinic, *booked, atVisit);
        }
        insertRecord(store, Appointment{.patient = patient, .due = due, .bookedAt = atVisit},
                     AuditAction::AddAppointment);
    });
}

void closeAppointment(Clinic& clinic, const Appointment& appointment, Id atVisit)
{
    clinic.command(Right::Care, [&](Store& store) {
        Appointment closed =
            unchanged(readRecord(store, appointment.patient, Part::Contacts).appointments, appointment);
        closed.status = closed.due < now() ? Appointment::Status::Missed : Appointment::Status::Cancelled;
        closed.closedAt = atVisit;
        reviseRecord(store, closed, AuditAction::CloseAppointment);
    });
}

void logCall(Clinic& clinic, const Call& call)
{
    clinic.command(Right::Care, [&](Store& store) {
        if (!readRecord(store, call.patient, {}).patient.mayBeContacted())
            fail(ErrorKind::Denied, tr("This patient has not allowed contact."));
        Call checked = call;
        checked.note = checkedText(call.note, tr("The note"), longestNote, false);
        insertRecord(store, checked, AuditAction::AddCall);
    });
}

} // namespace nico
