#include "core/clinic/commands/quit_date_steps.h"

#include "core/clinic/commands/common_steps.h"
#include "core/records/care/quit_dates.h"
#include "core/store/rows/diaries.h"

namespace nico {

Id putAgreement(Clinic& clinic, Store& store, Agreement agreement)
{
    const PatientRecord before = readRecord(store, agreement.patient, attemptParts);
    agreement.check();
    before.patient.requireAliveOn(agreement.begins());
    before.patient.requireAliveOn(agreement.agreedOn());
    if (agreement.id == 0)
        agreement.id = insertRecord(store, agreement, AuditAction::AddAttempt);
    else
        reviseRecord(store, agreement, AuditAction::EditAttempt);
    clinic.confirm(questionsOnAgreement(agreement, before, readRecord(store, agreement.patient, attemptParts)));
    return agreement.id;
}

void insertPlan(Store& store, Plan plan)
{
    const PatientRecord record = readRecord(store, plan.patient, Part::Tracking);
    plan.made = today();
    if (plan.cutsDown() && plan.startLevel == 0)
        plan.startLevel = std::max(record.tracking.usualLevel(), 1);
    checkPlan(plan);
    record.patient.requireAliveOn(plan.made);
    insertRecord(store, plan, AuditAction::AddPlan);
    insertNextWeek(store, plan.patient);
}

void insertNextWeek(Store& store, Id patient)
{
    const Tracking tracking = readRecord(store, patient, Part::Tracking).tracking;
    if (const IssuedWeek week = tracking.nextWeek(now()); !tracking.hasIssued(week))
        insertIssuedWeek(store, patient, week);
}

void alignPlan(Store& store, Id patient)
{
    const PatientRecord record = readRecord(store, patient, Part::Episodes | Part::Tracking);
    const auto moved =
        record.episodes.empty() ? std::nullopt : record.tracking.planMovedTo(record.episodes.back().attempt.quitDate);
    if (!moved || record.patient.died.isValid())
        return;
    if (moved->quitDate >= today().addYears(-1))
        return insertPlan(store, *moved);
    Plan ended = record.tracking.requirePlan();
    ended.ended = today();
    ended.endReason = tr("Its quit date was taken back.");
    reviseRecord(store, ended, AuditAction::EndPlan, ended.endReason);
}

} // namespace nico
