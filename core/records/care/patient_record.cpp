#include "core/records/care/patient_record.h"

#include "core/base/text/text.h"

namespace nico {
namespace {

template <class Entry, class Test>
const Entry* latestWhere(const std::vector<Entry>& entries, const Test& passes)
{
    const auto found = std::find_if(entries.rbegin(), entries.rend(), passes);
    return found == entries.rend() ? nullptr : &*found;
}

} // namespace

PatientRecord PatientRecord::withoutVoided() const
{
    PatientRecord record = *this;
    const auto isVoid = [](const auto& entry) { return !entry.voidReason.isEmpty(); };
    std::erase_if(record.ftnds, isVoid);
    std::erase_if(record.sessions, isVoid);
    std::erase_if(record.intakes, isVoid);
    std::erase_if(record.agreements, isVoid);
    std::erase_if(record.visits, isVoid);
    return record;
}

const Episode* PatientRecord::episodeOn(QDate day) const
{
    return latestWhere(episodes, [&](const Episode& episode) { return episode.attempt.begins() <= day; });
}

const Intake* PatientRecord::intakeOn(QDate day) const
{
    return latestWhere(intakes,
                       [&](const Intake& intake) { return intake.voidReason.isEmpty() && intake.taken.date() <= day; });
}

const Appointment* PatientRecord::bookedAppointment() const
{
    return latestWhere(appointments, [](const Appointment& one) { return one.status == Appointment::Status::Booked; });
}

const Agreement* PatientRecord::agreementAt(Id visit) const
{
    return latestWhere(
        agreements, [&](const Agreement& one) { return visit != 0 && one.visit == visit && one.voidReason.isEmpty(); });
}

const Session& PatientRecord::session(Id id) const
{
    const auto found = std::ranges::find(sessions, id, &Session::id);
    if (found == sessions.end())
        fail(ErrorKind::BadInput, tr("This patient has no session %1.").arg(id));
    return *found;
}

const Visit& PatientRecord::visit(Id id) const
{
    const Visit* found =
        latestWhere(visits, [&](const Visit& one) { return id == 0 ? one.voidReason.isEmpty() : one.id == id; });
    if (!found)
        fail(ErrorKind::BadInput, tr("This patient has no such visit."));
    return *found;
}

std::vector<Alert> PatientRecord::alertsOf(AlertSource source) const
{
    auto found = alerts;
    std::erase_if(found, [&](const Alert& alert) { return alert.source != source; });
    return found;
}

std::vector<Alert> PatientRecord::openAlerts(std::optional<AlertSource> source) const
{
    auto open = openAmong(source ? alertsOf(*source) : alerts);
    std::ranges::stable_sort(open, std::greater(), [](const Alert& alert) { return alert.raised.toSecsSinceEpoch(); });
    return open;
}

} // namespace nico
