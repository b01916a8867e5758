#include "core/clinic/commands/visits.h"

#include "core/clinic/commands/attempts.h"
#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/models_in_use.h"
#include "core/records/care/visit_rules.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

constexpr Parts visitEvidence = Part::Episodes | Part::Visits | Part::Tracking;

Confirmations questionsOnFollowUp(const PatientRecord& record, const Visit& visit, const OutcomeRules& rules)
{
    const auto question = followUpAt(record, visit, rules);
    if (!question || !question->isOwed || visit.sinceGrace)
        return {};
    return {
        {tr("The follow-up question is not answered, so this visit does not count as the follow-up. Save it anyway?"),
         tr("Save")}};
}

Id putVisit(Store& store, const PatientRecord& record, Visit visit)
{
    if (visit.id == 0) {

        visit.heldBy = store.userId();
        return insertRecord(store, visit, AuditAction::AddVisit);
    }
    visit.heldBy = unchanged(record.visits, visit).heldBy;
    reviseRecord(store, visit, AuditAction::EditVisit);
    return visit.id;
}

void updatePatient(Store& store, const Patient& before, const Visit& visit, const std::optional<QString>& medicines)
{
    Patient patient = before;
    patient.medicines = medicines.value_or(before.medicines);
    updateSmoking(patient, visit);
    if (patient.medicines == before.medicines && patient.smoking == before.smoking)
        return;
    putPatient(store, patient);
    storeEstimates(store, patient.id);
}

/// A visit keeps the appointment of its day, and shows that an earlier one was missed.
void attendAppointment(Store& store, const Appointment* booked, QDate day)
{
    if (!booked || booked->due.date() > day)
        return;
    Appointment closed = *booked;
    closed.status = booked->due.date() == day ? Appointment::Status::Attended : Appointment::Status::Missed;
    reviseRecord(store, closed, AuditAction::CloseAppointment);
}

} // namespace

RecordedVisit recordVisit(Clinic& clinic, const VisitForm& form)
{
    return clinic.command(Right::Care, [&](Store& store) {
        Visit visit = checkedVisit(form.visit);
        const QDate day = visit.seen.date();
        const OutcomeRules rules = selectClinicInfo(store).rules;
        const PatientRecord before = readRecord(store, visit.patient, visitEvidence | Part::Alerts | Part::Contacts);
        before.patient.requireAliveOn(day);

        clinic.confirm(questionsOnAnswer(before, visit, rules));
        visit.pregnant = visit.id == 0 ? before.patient.pregnant : visit.pregnant;
        if (!visit.prescriberTold)
            visit.medicinesTold.clear();
        else if (visit.id == 0 || !before.visit(visit.id).prescriberTold)
            visit.medicinesTold = form.medicines.value_or(before.patient.medicines);
        visit.id = putVisit(store, before, visit);

        RecordedVisit recorded{.id = visit.id,
                               .alerts = dueAlerts(findAlerts(visit, rules, before.patient.spo2Scale2), before.alerts)};
        raiseAlerts(store, recorded.alerts);
        updatePatient(store, before.patient, visit, form.medicines);

        if (form.quitDate.isValid())
            setQuitDate(clinic, visit.patient, form.quitDate, day);
        if (const auto attempt = attemptTakingAids(readRecord(store, visit.patient, Part::Episodes), visit))
            putAttempt(store, *attempt);
        attendAppointment(store, before.bookedAppointment(), day);
        if (form.nextAppointment.isValid())
            bookAppointment(clinic, visit.patient, form.nextAppointment);
        clinic.confirm(questionsOnFollowUp(before, visit, rules));
        return recorded;
    });
}

void voidVisit(Clinic& clinic, const Visit& visit, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        voidRecord(store, unchanged(readRecord(store, visit.patient, Part::Visits).visits, visit),
                   AuditAction::VoidVisit, reason);
    });
}

} // namespace nico
