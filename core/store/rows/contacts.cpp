#include "core/store/rows/contacts.h"

#include "core/base/text/dates.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/revisions.h"

namespace nico {
namespace {

std::vector<Appointment> selectAppointments(Clinic& clinic, const QByteArray& condition, const QVariantList& parameters)
{
    std::vector<Appointment> found;
    for (Rows rows = clinic.database().query("SELECT id, patient, due_at, due_offset, status FROM appointments WHERE " +
                                                 condition + " ORDER BY due_at, id",
                                             parameters);
         rows.next();)
        found.push_back({rows.integer(), rows.integer(), rows.moment(), rows.named<Appointment::Status>()});
    return found;
}

void setStatus(Clinic& clinic, const Appointment& appointment, Appointment::Status status)
{
    revise(clinic, {"appointments", appointment.id, appointment.patient, "appointment.close"}, "status = ?",
           {qtNameOf(status)});
}

} // namespace

void bookAppointment(Clinic& clinic, Id patient, const QDateTime& due)
{
    if (due.date() < today() || due.date() > today().addYears(2))
        fail(ErrorKind::BadInput, tr("An appointment must lie between today and two years from now."));
    clinic.transact([&] {
        if (const auto booked = bookedAppointment(clinic, patient); booked && booked->due == due)
            return;
        closeAppointment(clinic, patient);
        addAppointment(clinic, {0, patient, due});
    });
}

void addAppointment(Clinic& clinic, const Appointment& appointment)
{
    saveRow(clinic, {"appointments", 0, appointment.patient, "appointment.add"}, 0,
            "patient, due_at, due_offset, status",
            {appointment.patient, appointment.due, qtNameOf(appointment.status)});
}

void closeAppointment(Clinic& clinic, Id patient)
{
    if (const auto booked = bookedAppointment(clinic, patient))
        setStatus(clinic, *booked, booked->due < now() ? Appointment::Status::Missed : Appointment::Status::Cancelled);
}

void attendAppointment(Clinic& clinic, Id patient, QDate day)
{
    if (const auto booked = bookedAppointment(clinic, patient); booked && booked->due.date() <= day)
        setStatus(clinic, *booked,
                  booked->due.date() == day ? Appointment::Status::Attended : Appointment::Status::Missed);
}

std::optional<Appointment> bookedAppointment(Clinic& clinic, Id patient)
{
    const auto booked = selectAppointments(clinic, "patient = ? AND status = 'booked'", {patient});
    return booked.empty() ? std::nullopt : std::optional(booked.front());
}

std::vector<Appointment> bookedUpTo(Clinic& clinic, QDate day)
{
    return selectAppointments(clinic, "status = 'booked' AND due_at + due_offset < ?",
                              {qint64{86'400} * (dayNumber(day) + 1)});
}

std::vector<Appointment> appointmentsOf(Clinic& clinic, Id patient)
{
    return selectAppointments(clinic, "patient = ?", {patient});
}

void logCall(Clinic& clinic, const Call& call)
{
    if (!loadPatient(clinic, call.patient).allowsContact)
        fail(ErrorKind::Denied, tr("This patient has not allowed contact."));
    saveRow(
        clinic, {"calls", 0, call.patient, "call.add"}, 0, "patient, made_at, made_offset, result, note",
        {call.patient, call.made, qtNameOf(call.result), checkedText(call.note, tr("The note"), longestNote, false)});
}

std::vector<Call> callsOf(Clinic& clinic, Id patient)
{
    std::vector<Call> calls;
    for (Rows rows = clinic.database().query("SELECT made_at, made_offset, result, note, name FROM calls c JOIN users "
                                             "u ON u.id = c.author WHERE patient = ? ORDER BY made_at, c.id",
                                             {patient});
         rows.next();)
        calls.push_back({patient, rows.moment(), rows.named<Call::Result>(), rows.text(), rows.text()});
    return calls;
}

std::vector<ConsentChange> consentChangesOf(Clinic& clinic, Id patient)
{
    std::vector<ConsentChange> changes;
    for (Rows rows = clinic.database().query(
             "SELECT changed_at, changed_offset, kind, given FROM consents WHERE patient = ? ORDER BY id", {patient});
         rows.next();)
        changes.push_back({rows.moment(), rows.named<ConsentChange::Kind>(), rows.flag()});
    return changes;
}

} // namespace nico
