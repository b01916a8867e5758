#include "core/clinic/commands/attempts.h"

#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/contacts.h"
#include "core/records/care/quit_dates.h"
#include "core/store/rows/diaries.h"

namespace nico {
namespace {

/// Stores the attempt, and if it is the latest gives the running plan its date.
void putAttemptWithPlan(Clinic& clinic, Store& store, const Attempt& attempt)
{
    putAttempt(store, attempt);
    const PatientRecord record = readRecord(store, attempt.patient, Part::Episodes | Part::Tracking);
    const Attempt& latest = record.episodes.back().attempt;
    const bool isLatest = attempt.id == 0 ? latest.quitDate == attempt.quitDate : latest.id == attempt.id;
    if (const auto moved = record.tracking.planMovedTo(attempt.quitDate); moved && isLatest)
        startPlan(clinic, *moved);
}

} // namespace

void AttemptDetails::applyTo(Attempt& attempt) const
{
    attempt.aids = aids.value_or(attempt.aids);
    attempt.tobacco = tobacco.value_or(attempt.tobacco);
    attempt.clinician = clinician.value_or(attempt.clinician);
}

void setQuitDate(Clinic& clinic, Id patient, QDate quitDate, QDate agreedOn, const AttemptDetails& details)
{
    clinic.command(Right::Care, [&](Store& store) {
        const PatientRecord record = readRecord(store, patient, Part::Episodes);
        Attempt attempt = attemptWithQuitDate(record, quitDate, agreedOn, store.userId());
        details.applyTo(attempt);
        clinic.confirm(questionsOnQuitDate(record, quitDate, agreedOn));
        putAttemptWithPlan(clinic, store, attempt);
    });
}

void correctAttempt(Clinic& clinic, const Attempt& attempt)
{
    clinic.command(Right::Care, [&](Store& store) {
        putAttemptWithPlan(clinic, store, attempt);
        const PatientRecord record = readRecord(store, attempt.patient, Part::Contacts);
        if (attempt.movedAway.isValid() && record.bookedAppointment())
            closeAppointment(clinic, *record.bookedAppointment());
    });
}

void voidAttempt(Clinic& clinic, const Attempt& attempt, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) { voidRecord(store, attempt, AuditAction::VoidAttempt, reason); });
}

void startPlan(Clinic& clinic, const Plan& plan)
{
    clinic.command(Right::Care, [&](Store& store) {
        Plan started = plan;
        started.made = today();
        if (started.cutsDown() && started.startLevel == 0)
            started.startLevel = std::max(readRecord(store, plan.patient, Part::Tracking).tracking.usualLevel(), 1);
        checkPlan(started);
        readRecord(store, plan.patient, {}).patient.requireAliveOn(started.made);
        insertRecord(store, started, AuditAction::AddPlan);
        setQuitDate(clinic, plan.patient, plan.quitDate, started.made);
        issueWeek(clinic, plan.patient);
    });
}

void issueWeek(Clinic& clinic, Id patient)
{
    clinic.command(Right::Care, [&](Store& store) {
        const Tracking tracking = readRecord(store, patient, Part::Tracking).tracking;
        if (const IssuedWeek week = tracking.nextWeek(now()); !tracking.hasIssued(week))
            insertIssuedWeek(store, patient, week);
    });
}

void endPlan(Clinic& clinic, const Plan& plan, const QString& reason)
{
    clinic.command(Right::Care, [&](Store& store) {
        const Tracking tracking = readRecord(store, plan.patient, Part::Tracking).tracking;
        // One that has been replaced keeps its revision.
        if (!tracking.plan() || tracking.plan()->id != plan.id)
            failAsChangedMeanwhile();
        Plan ended = unchanged(tracking.plans, plan);
        ended.ended = today();
        ended.endReason = checkedReason(reason);
        reviseRecord(store, ended, AuditAction::EndPlan, ended.endReason);
    });
}

} // namespace nico
