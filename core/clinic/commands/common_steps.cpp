#include "core/clinic/commands/common_steps.h"

#include "core/clinic/models_in_use.h"
#include "core/store/rows/models.h"
#include "core/store/rows/patient_tables.h"
#include "core/store/rows/patients.h"
#include "core/store/vault/removals.h"

namespace nico {
namespace {

/// Raises the alerts that the readings on file earn by the SpO₂ scale and the pregnancy as they are now.
void judgeAgain(Store& store, Id patient)
{
    // A pregnancy is mostly known for some time before it is entered.
    constexpr int daysTakenAsPregnant = 7;
    PatientRecord record = readRecord(store, patient, Part::Sessions | Part::Visits | Part::Alerts).withoutVoided();

    const auto wasPregnant = [&](const QDateTime& when) {
        return record.patient.pregnant && when.daysTo(now()) <= daysTakenAsPregnant;
    };
    const auto raise = [&](std::vector<Alert> found) {
        // Neither changes how the mood or the CO is judged.
        std::erase_if(found, [](const Alert& alert) { return alert.co || alert.kind == AlertKind::LowMood; });
        raiseAlerts(store, dueAlerts(found, record.alerts));
    };
    for (Session& session : record.sessions) {
        session.pregnant |= wasPregnant(session.started);
        raise(findAlerts(session, record.patient.spo2Scale2));
    }
    for (Visit& visit : record.visits) {
        visit.pregnant |= wasPregnant(visit.seen);
        raise(findAlerts(visit, {}, record.patient.spo2Scale2));
    }
}

} // namespace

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
    if (patient.spo2Scale2 != before.spo2Scale2 || (patient.pregnant && !before.pregnant))
        judgeAgain(store, patient.id);
    return patient.id;
}

void putAttempt(Store& store, const Attempt& attempt)
{
    attempt.check();
    readRecord(store, attempt.patient, {}).patient.requireAliveOn(attempt.begins());

    if (attempt.id == 0)
        insertRecord(store, attempt, AuditAction::AddAttempt);
    else if (std::ranges::count(readRecord(store, attempt.patient, Part::Episodes).episodes, attempt,
                                &Episode::attempt) == 0)
        reviseRecord(store, attempt, AuditAction::EditAttempt);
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
    deleteAllRows(store, patient);
    // Starter models may have taken the place of those that went.
    if (!models.empty())
        storeEstimates(store, 0);
    store.audit(AuditAction::ErasePatient, patient, patient);
    store.afterCommit([&store] { store.database().emptyLog(); });
    return sizeOf(models);
}

} // namespace nico
