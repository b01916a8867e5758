#include "core/clinic/commands/visits.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/commands/quit_date_steps.h"
#include "core/clinic/models_in_use.h"
#include "core/records/care/appointment_rules.h"
#include "core/records/care/quit_dates.h"
#include "core/records/care/visit_rules.h"
#include "core/records/patients/medicines.h"
#include "core/store/rows/settings.h"

namespace nico {
namespace {

constexpr Parts visitParts = attemptParts | Part::Tracking | Part::Alerts | Part::Contacts;

void putMedicines(Store& store, Patient patient, const QString& medicines)
{
    if (std::exchange(patient.medicines, medicines) != medicines)
        putPatient(store, patient);
}

Visit unchangedLiveVisit(const PatientRecord& record, const Visit& seen)
{
    Visit visit = unchanged(record.visits, seen);
    if (!visit.voidReason.isEmpty())
        fail(ErrorKind::BadInput, tr("This visit was voided: %1").arg(visit.voidReason));
    return visit;
}

/// With what it needs to know of the patient and of its earlier self.
Visit completed(const VisitForm& form, const PatientRecord& record, Id user)
{
    Visit visit = checkedVisit(form.visit);
    const bool isNew = visit.id == 0;
    const Visit before = isNew ? Visit{.heldBy = user} : unchangedLiveVisit(record, visit);
    const QString medicines = medicinesIn(form.medicines.value_or(record.patient.medicines));
    visit.heldBy = before.heldBy;
    visit.pregnant = isNew ? record.patient.isPregnantOn(visit.seen.date()) : visit.pregnant;
    if (!visit.prescriberTold || !before.prescriberTold)
        visit.medicinesTold = visit.prescriberTold ? medicines : QString();
    if (medicines != record.patient.medicines) {
        const bool isLastChange = before.medicinesAfter == record.patient.medicines && before.changesMedicines();
        visit.medicinesBefore = isLastChange ? before.medicinesBefore : record.patient.medicines;
        visit.medicinesAfter = medicines;
    }
    return visit;
}

void putQuitDate(Clinic& clinic, Store& store, const PatientRecord& record, const Visit& visit,
                 std::optional<QDate> typed)
{
    const Agreement* before = record.agreementAt(visit.id);
    const QDate quitDate = typed.value_or(before ? before->quitDate : QDate());
    if (!quitDate.isValid()) {
        if (before)
            voidRecord(store, *before, AuditAction::VoidAttempt, tr("Its visit was corrected."));
        return;
    }
    Agreement agreement = before ? *before : newAgreement(record, quitDate, visit.seen.date(), visit.heldBy);
    agreement.visit = visit.id;
    agreement.setOn = visit.seen.date();
    agreement.quitDate = quitDate;
    if (!before || agreement != *before)
        putAgreement(clinic, store, agreement);
}

/// Does what follows from a visit that is on file, and returns the alerts that it has raised.
std::vector<Alert> followThrough(Store& store, Id patient, Id visitId)
{
    const PatientRecord record = readRecord(store, patient, visitParts);
    const Visit& visit = record.visit(visitId);
    if (const auto closed = appointmentClosedAt(record, visit))
        reviseRecord(store, *closed, AuditAction::CloseAppointment);
    alignPlan(store, patient);
    storeEstimates(store, patient);
    auto alerts = dueAlerts(findAlerts(visit, selectClinicInfo(store).rules, record.patient.spo2Scale2), record.alerts);
    raiseAlerts(store, alerts);
    return alerts;
}

void takeBackMedicines(Clinic& clinic, Store& store, const PatientRecord& record, const Visit& visit)
{
    if (!visit.changesMedicines())
        return;
    if (record.patient.medicines == visit.medicinesAfter)
        return putMedicines(store, record.patient, visit.medicinesBefore);
    // A later list stands by itself, so nothing is taken off it.
    const QString medicines =
        medicinesWith(record.patient.medicines, medicinesAdded(visit.medicinesAfter, visit.medicinesBefore));
    clinic.confirm({{tr("The other medicines have been changed since this visit, and are now: %1. Please check them.")
                         .arg(medicines.isEmpty() ? tr("None") : medicines),
                     tr("Go on"), true}});
    putMedicines(store, record.patient, medicines);
}

/// `record` is as it was with the visit, whose own row and agreement are dealt with already.
void takeBack(Clinic& clinic, Store& store, const PatientRecord& record, const Visit& visit)
{
    takeBackMedicines(clinic, store, record, visit);
    for (const Appointment& appointment : appointmentsUndone(record, visit.id))
        reviseRecord(store, appointment,
                     appointment.status == Appointment::Status::Booked ? AuditAction::ReopenAppointment
                                                                       : AuditAction::CloseAppointment);
    alignPlan(store, visit.patient);
    storeEstimates(store, visit.patient);
}

} // namespace

RecordedVisit recordVisit(Clinic& clinic, const VisitForm& form)
{
    return clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord before = readRecord(store, form.visit.patient, attemptParts);
        Visit visit = completed(form, before, store.userId());
        before.patient.requireAliveOn(visit.seen.date());
        if (visit.id == 0)
            visit.id = insertRecord(store, visit, AuditAction::AddVisit);
        else
            reviseRecord(store, visit, AuditAction::EditVisit);
        if (form.medicines)
            putMedicines(store, before.patient, medicinesIn(*form.medicines));
        putQuitDate(clinic, store, before, visit, form.quitDate);
        RecordedVisit recorded{visit.id, followThrough(store, visit.patient, visit.id)};
        if (form.nextAppointment.isValid())
            bookAppointment(clinic, visit.patient, form.nextAppointment, visit.id);
        clinic.confirm(
            questionsOnAnswer(readRecord(store, visit.patient, visitParts), visit, selectClinicInfo(store).rules));
        return recorded;
    });
}

void voidVisit(Clinic& clinic, const Visit& visit, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord record = readRecord(store, visit.patient, visitParts);
        const Visit stored = unchangedLiveVisit(record, visit);
        voidRecord(store, stored, AuditAction::VoidVisit, reason);
        if (const Agreement* agreement = record.agreementAt(visit.id))
            voidRecord(store, *agreement, AuditAction::VoidAttempt, reason);
        takeBack(clinic, store, record, stored);
    });
}

void moveVisit(Clinic& clinic, const Visit& visit, Id toPatient, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord from = readRecord(store, visit.patient, visitParts);
        const Visit stored = unchangedLiveVisit(from, visit);
        const Patient owner = readRecord(store, toPatient, {}).patient;

        // The form began with the wrong patient's list, so only what was added to it is this patient's.
        Visit moved = stored;
        moved.medicinesBefore = owner.medicines;
        moved.medicinesAfter =
            medicinesWith(owner.medicines, medicinesAdded(stored.medicinesBefore, stored.medicinesAfter));
        moved.medicinesTold = medicinesAdded(owner.medicines, moved.medicinesAfter).join(u"; ");
        moveRecord(store, moved, moved.seen, toPatient, AuditAction::MoveVisit, reason);
        moved.pregnant = owner.isPregnantOn(moved.seen.date());
        moveAlerts(store, from.alertsOf({.visit = visit.id}), toPatient,
                   findAlerts(moved, selectClinicInfo(store).rules, owner.spo2Scale2));
        for (Agreement agreement : from.agreements) {
            agreement.enteredFor = toPatient;
            if (agreement.visit == visit.id)
                moveRecord(store, agreement, moved.seen, toPatient, AuditAction::MoveAttempt, reason);
        }
        takeBack(clinic, store, from, stored);

        putMedicines(store, owner, moved.medicinesAfter);
        followThrough(store, toPatient, visit.id);
        const Appointment* booked = from.bookedAppointment();
        if (booked && booked->bookedAt == visit.id && booked->due.date() >= today() && !owner.died.isValid())
            bookAppointment(clinic, toPatient, booked->due, visit.id);
    });
}

} // namespace nico
