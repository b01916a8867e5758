#include "core/clinic/commands/common_steps.h"

#include "core/clinic/models_in_use.h"
#include "core/store/rows/models.h"
#include "core/store/rows/patient_tables.h"
#include "core/store/rows/patients.h"
#include "core/store/vault/removals.h"

namespace nico {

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
            noteRemoval(store, consentToken(store, patient.id, kind));
    return patient.id;
}

void putAttempt(Store& store, Attempt attempt)
{
    attempt.check();
    if (!attempt.departure)
        attempt.departed = {};
    if (attempt.id == 0)
        insertRecord(store, attempt, AuditAction::AddAttempt);
    else if (std::ranges::count(readRecord(store, attempt.patient, Part::Episodes).episodes, attempt,
                                &Episode::attempt) == 0)
        reviseRecord(store, attempt, AuditAction::EditAttempt);
}

void raiseAlerts(Store& store, const std::vector<Alert>& alerts)
{
    for (const Alert& alert : alerts)
        insertRecord(store, alert, AuditAction::RaiseAlert);
}

int eraseRecord(Store& store, Id patient)
{
    const auto models = selectModelsTrainedOn(store, patient);
    for (const Id model : models) {
        markRetired(store, model);
        deleteLearnedParts(store, model);
    }
    for (const Id record : selectIdsEverHeld(store, patient))
        noteRemoval(store, patientToken(store, record));
    deleteAllRows(store, patient);
    // Starter models may have taken the place of those that went.
    if (!models.empty())
        storeEstimates(store, 0);
    store.audit(AuditAction::ErasePatient, patient, patient);
    store.afterCommit([&store] { store.database().emptyLog(); });
    return sizeOf(models);
}

} // namespace nico
