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

/// Adds the attempt, or corrects the one with its id unless nothing changes.
void putAttempt(Store& store, const Attempt& attempt);

void raiseAlerts(Store& store, const std::vector<Alert>& alerts);

/// Returns how many models had learned from the patient, and went with them.
int eraseRecord(Store& store, Id patient);

} // namespace nico
