#include "core/clinic/commands/common_steps.h"

#include "core/clinic/models_in_use.h"
#include "core/store/rows/imports.h"
#include "core/store/rows/models.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/rows/patient_tables.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/settings.h"
#include "core/store/vault/removals.h"

namespace nico {
namespace {

/// Marks the care since the pregnancy began. If that day has been put later, the care in between was not in it.
void markPregnancy(Store& store, const Patient& before, const Patient& after)
{
    // Without a day: a pregnancy is mostly known for some time before it is entered.
    constexpr int daysTakenAsPregnant = 7;
    const QDate first = after.pregnantSince.isValid() ? after.pregnantSince : today().addDays(-daysTakenAsPregnant);
    const PatientRecord record =
        readRecord(store, after.id, Part::Sessions | Part::Visits | Part::Episodes).withoutVoided();
    const auto mark = [&](auto entry, QDate day, AuditAction action) {
        const bool isPregnant = day >= first, wasTakenAsSo = before.pregnantSince.isValid() && before.isPregnantOn(day);
        if ((isPregnant || wasTakenAsSo) && std::exchange(entry.pregnant, isPregnant) != isPregnant)
            reviseRecord(store, entry, action);
    };
    for (const Session& session : record.sessions)
        mark(session, session.started.date(), AuditAction::EditSession);
    for (const Visit& visit : record.visits)
        mark(visit, visit.seen.date(), AuditAction::EditVisit);
    for (const Agreement& agreement : record.agreements)
        mark(agreement, agreement.setOn, AuditAction::EditAttempt);
}

} // namespace

void judgeReadings(Store& store, Id patient, QDate first)
{
    const PatientRecord record =
        readRecord(store, patient, Part::Sessions | Part::Visits | Part::Alerts).withoutVoided();
    const OutcomeRules rules = selectClinicInfo(store).rules;
    for (const Session& session : record.sessions)
        if (session.started.date() >= first)
            raiseAlerts(store, dueAlerts(findAlerts(session, record.patient.spo2Scale2), record.alerts));
    for (const Visit& visit : record.visits)
        if (visit.seen.date() >= first)
            raiseAlerts(store, dueAlerts(findAlerts(visit, rules, record.patient.spo2Scale2), record.alerts));
}

void finishUpgrade(Store& store)
{
    if (!store.wasMigrated())
        return;
    store.transact([&] {
        storeEstimates(store, 0);
        // An alert on an older reading would call for nothing that can still be done, and bury those that do.
        constexpr int daysJudgedAgain = 28;
        const QDate first = today().addDays(-daysJudgedAgain);
        for (const Id patient : patientsSeenSince(store, first))
            judgeReadings(store, patient, first);
    });
}

QString checkedReason(const QString& reason)
{
    return checkedText(reason, tr("The reason"), longestNote);
}

Id putPatient(Store& store, Patient patient)
{
    patient = checkedPatient(std::move(patient));
    if (const Id holder = selectPatientWithCode(store, patient.code); holder != 0 && holder != patient.id)
        fail(ErrorKind::BadInput, tr("Another patient already has the ID \"%1\".").arg(patient.code));
    if (patient.id == 0)
        return insertPatient(store, patient);

    const Patient before = readRecord(store, patient.id, {}).patient;
    revisePatient(store, before, patient);
    for (const ConsentChange::Kind kind : valuesOf<ConsentChange::Kind>())
        if (before.*consentField(kind) && !(patient.*consentField(kind)))
            noteWithdrawal(store, patient.id, kind);
    // No restore may bring back the calls to someone who has died.
    if (patient.died.isValid() && before.mayBeContacted())
        noteWithdrawal(store, patient.id, ConsentChange::Kind::Contact);
    const bool isNewlyPregnant =
        patient.pregnant && (!before.pregnant || patient.pregnantSince != before.pregnantSince);
    if (isNewlyPregnant)
        markPregnancy(store, before, patient);
    if (isNewlyPregnant || patient.spo2Scale2 != before.spo2Scale2)
        judgeReadings(store, patient.id);
    return patient.id;
}

void moveAlerts(Store& store, const std::vector<Alert>& alerts, Id toPatient, const std::vector<Alert>& earned)
{
    for (Alert alert : alerts) {
        alert.patient = toPatient;
        // An oximeter's alert may come from the rest of an imported file, which is not on record.
        const bool lapses = !alert.second && std::ranges::count(earned, alert.kind, &Alert::kind) == 0;
        alert.action =
            lapses ? tr("The reading was moved to this patient, for whom it raises no such alert.") : QString();
        alert.closed = lapses ? now() : QDateTime();
        reviseRecord(store, alert, AuditAction::MoveAlert);
    }
}

void raiseAlerts(Store& store, const std::vector<Alert>& alerts)
{
    for (const Alert& alert : alerts) {
        // A worse value is no correction, and must not stand in the way of someone who is closing the alert.
        if (alert.id != 0)
            store.database().update(tableOf<Alert>, alert.id, valuesToStore(alert));
        else
            insertRecord(store, alert, AuditAction::RaiseAlert);
    }
}

int eraseRecord(Store& store, Id patient)
{
    const auto models = selectModelsTrainedOn(store, patient);
    for (const Id model : models) {
        markRetired(store, model);
        deleteLearnedParts(store, model);
    }
    noteErasure(store, patient);
    insertErasedPerson(store, PatientEntry::of(readRecord(store, patient, {}).patient));
    for (const PatientEntry& former : selectFormerIdentities(store, patient))
        insertErasedPerson(store, former);
    deleteAllRows(store, patient);
    // Starter models may have taken the place of those that went.
    if (!models.empty())
        storeEstimates(store, 0);
    store.audit(AuditAction::ErasePatient, patient, patient);
    store.afterCommit([&store] { store.database().emptyLog(); });
    return sizeOf(models);
}

} // namespace nico
