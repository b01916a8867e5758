#pragma once

#include "core/records/care/patient_record.h"
#include "core/store/rows/record_reader.h"
#include "core/store/rows/revisions.h"

namespace nico {

// What several commands do inside their transactions.

/// The stored one of what the user has seen. Throws if someone else has changed it since.
template <class Record>
Record unchanged(const std::vector<Record>& stored, const Record& seen)
{
    const auto found = std::ranges::find(stored, seen.id, &Record::id);
    if (found == stored.end() || found->revision != seen.revision)
        failAsChangedMeanwhile();
    return *found;
}

/// Throws if there is none.
QString checkedReason(const QString& reason);

/// It stays on file, and counts for nothing.
template <class Record>
void voidRecord(Store& store, Record record, AuditAction action, const QString& reason)
{
    record.voidReason = checkedReason(reason);
    reviseRecord(store, record, action, record.voidReason);
}

/// Adds the patient, or changes the one with its id. Throws if their ID is taken.
Id putPatient(Store& store, Patient patient);

/// Gives the record to the patient whose it really is, and returns that patient. `when` is its time.
template <class Record>
Patient moveRecord(Store& store, Record record, const QDateTime& when, Id toPatient, AuditAction action,
                   const QString& reason)
{
    if (record.patient == toPatient)
        fail(ErrorKind::BadInput, tr("It already belongs to that patient."));
    Patient owner = readRecord(store, toPatient, {}).patient;
    owner.requireAliveOn(when.date());
    record.patient = toPatient;
    if constexpr (requires { record.pregnant; })
        record.pregnant = owner.isPregnantOn(when.date());
    reviseRecord(store, record, action, checkedReason(reason));
    return owner;
}

/// They open again, for what was done was done about someone else. But one on a pressure or a CO is closed unless
/// the reading has `earned` it for this patient too.
void moveAlerts(Store& store, const std::vector<Alert>& alerts, Id toPatient, const std::vector<Alert>& earned);

void raiseAlerts(Store& store, const std::vector<Alert>& alerts);
/// Raises the alerts that the patient's readings from that day on earn, and have not had.
void judgeReadings(Store& store, Id patient, QDate first = {});

/// If the store was migrated as it was opened, stores what the older version had not worked out.
void finishUpgrade(Store& store);

/// Returns how many models had learned from the patient, and went with them.
int eraseRecord(Store& store, Id patient);

} // namespace nico
