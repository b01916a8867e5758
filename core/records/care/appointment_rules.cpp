#include "core/records/care/appointment_rules.h"

#include "core/base/sequence.h"

namespace nico {
namespace {

using Status = Appointment::Status;

/// What the visits that remain make of an appointment that is open again.
void settle(Appointment& appointment, const std::vector<Visit>& visits)
{
    const QDate day = appointment.due.date();
    const auto next = std::ranges::find_if(visits, [&](const Visit& visit) { return visit.seen.date() >= day; });
    appointment.closedAt = next == visits.end() ? 0 : next->id;
    if (next == visits.end())
        appointment.status = Status::Booked;
    else
        appointment.status = next->seen.date() == day ? Status::Attended : Status::Missed;
}

} // namespace

std::optional<Appointment> appointmentClosedAt(const PatientRecord& record, const Visit& visit)
{
    if (!record.bookedAppointment())
        return std::nullopt;
    Appointment appointment = *record.bookedAppointment();
    settle(appointment, {visit});
    return appointment.status == Status::Booked ? std::nullopt : std::optional(appointment);
}

std::vector<Appointment> appointmentsUndone(const PatientRecord& record, Id visit)
{
    std::vector<Visit> remaining = record.withoutVoided().visits;
    std::erase_if(remaining, [&](const Visit& one) { return one.id == visit; });
    const auto isGone = [&](Id id) { return id != 0 && std::ranges::count(remaining, id, &Visit::id) == 0; };

    const Appointment* booked = record.bookedAppointment();
    bool mayBook = (!booked || isGone(booked->bookedAt)) && !record.patient.died.isValid();
    std::vector<Appointment> changed;
    for (Appointment appointment : reversed(record.appointments)) {
        const std::pair before(appointment.status, appointment.closedAt);
        if (isGone(appointment.closedAt))
            settle(appointment, remaining);
        if (isGone(appointment.bookedAt) && appointment.status != Status::Attended) {
            appointment.status = Status::Cancelled;
            appointment.closedAt = 0;
        } else if (isGone(before.second) && appointment.status == Status::Booked && !std::exchange(mayBook, false)) {
            // It stays tied to that visit, to come back if the booking that overtook it is taken back too.
            appointment.status = appointment.due < now() ? Status::Missed : Status::Cancelled;
            appointment.closedAt = before.second;
        }
        if (before != std::pair(appointment.status, appointment.closedAt))
            changed.push_back(appointment);
    }
    return changed;
}

} // namespace nico
