#include "core/clinic/commands/whole_records.h"

#include "core/base/text/json_text.h"
#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/commands/quit_date_steps.h"
#include "core/clinic/models_in_use.h"
#include "core/records/care/merge_policy.h"
#include "core/records/care/visit_rules.h"
#include "core/records/patients/duplicates.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/patient_tables.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/removals.h"

namespace nico {
namespace {

/// The running plan is the newest, so a newer one of the other record that has ended would hide it.
void keepPlanRunning(Store& store, Id patient, const Plan* running)
{
    if (!running || readRecord(store, patient, Part::Tracking).tracking.plan())
        return;
    Plan again = *running;
    again.patient = patient;
    insertRecord(store, again, AuditAction::AddPlan);
}

} // namespace

QString explainMerge()
{
    return tr("It gets all of the other's visits, sessions and diary days, and keeps its own details where they "
              "differ. Of two counts for one day the higher stays. Consent remains only if both records have it. This "
              "cannot be undone.");
}

void mergePatients(Clinic& clinic, Id kept, Id duplicate)
{
    clinic.command(Right::RecordAdministration, [&](Store& store) {
        if (kept == duplicate)
            fail(ErrorKind::BadInput, tr("A patient cannot be merged with themselves."));
        const PatientRecord own = readRecord(store, kept, Part::Contacts | Part::Tracking);
        const PatientRecord other = readRecord(store, duplicate, Part::Contacts | Part::Tracking);
        clinic.confirmNow({{.question = u"%1: %2.\n%3"_s.arg(tr("The one that stays"),
                                                             PatientEntry::of(own.patient).describe(), explainMerge()),
                            .goOn = tr("Merge"),
                            .restatesRequest = true}});

        const QString reason = tr("Merged with the record that had the ID %1.").arg(other.patient.code);
        keepEarlierValues(store, kept, tableOf<Patient>, duplicate, selectRow(store, tableOf<Patient>, duplicate),
                          reason);
        putPatient(store, mergedDetails(own.patient, other.patient));
        dropSharedDiaryDays(store, kept, duplicate, daysFromDuplicate(own.tracking.diary, other.tracking.diary),
                            reason);
        if (own.bookedAppointment() && other.bookedAppointment())
            closeAppointment(clinic, *other.bookedAppointment());
        moveAllRows(store, kept, duplicate);
        noteMerge(store, kept);
        keepPlanRunning(store, kept, own.tracking.plan() ? own.tracking.plan() : other.tracking.plan());
        alignPlan(store, kept);
        if (own.patient.died != other.patient.died)
            clinic.confirm(questionsOnDeath(readRecord(store, kept, Part::Visits)));
        storeEstimates(store, kept);
        store.audit(AuditAction::MergePatient, kept, duplicate);
    });
}

QString explainErasure()
{
    return tr("All of this patient's data go, and so does any model that learned from them. They leave the service's "
              "figures too. This cannot be undone.");
}

Erasure erasePatient(Clinic& clinic, Id patient)
{
    return clinic.command(Right::RecordAdministration, [&](Store& store) {
        const PatientEntry who = PatientEntry::of(readRecord(store, patient, {}).patient);
        clinic.confirmNow({{who.describe() + u".\n"_s + explainErasure(), tr("Erase for good")}});

        Erasure erasure{.backups = backupsHolding(store, patient)};
        erasure.modelsDeleted = eraseRecord(store, patient);
        return erasure;
    });
}

} // namespace nico
