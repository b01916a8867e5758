#pragma once

#include "core/store/rows/record_columns.h"
#include "core/store/store.h"

namespace nico {

// A row of a patient's is written with its author and its audit entry, and a correction keeps what it replaces.

/// Returns the new row's id.
Id insertRow(Store& store, const char* table, ColumnValues values, AuditAction action, Id patient);

/// Throws if someone else has changed the row since it had that revision.
void reviseRow(Store& store, const char* table, Id row, int revision, ColumnValues values, AuditAction action,
               const QString& reason = {});

template <class Record>
Id insertRecord(Store& store, const Record& record, AuditAction action)
{
    return insertRow(store, tableOf<Record>, valuesToStore(record), action, record.patient);
}

/// `record` has the revision with which it was read.
template <class Record>
void reviseRecord(Store& store, const Record& record, AuditAction action, const QString& reason = {})
{
    reviseRow(store, tableOf<Record>, record.id, record.revision, valuesToStore(record), action, reason);
}

[[noreturn]] void failAsChangedMeanwhile();

/// The row as it is now. Throws if it is gone.
Json selectRow(Store& store, const char* table, Id row);
void keepEarlierValues(Store& store, Id patient, const char* table, Id row, const Json& content,
                       const QString& reason = {});

/// Oldest first.
std::vector<Correction> selectCorrections(Store& store, const char* table, Id row);

} // namespace nico
