#pragma once

#include "core/store/store.h"

#include <span>

namespace nico {

// What takes in every row of a patient, whatever its table.

struct PatientTable {
    const char* name;
    /// The column that names the patient, which a merge changes. Null if rows belong to them only through another row.
    const char* patientColumn;
    /// What else makes a row theirs, with ?1 for the patient.
    const char* condition = nullptr;
};

/// Each table comes before those that it refers to.
std::span<const PatientTable> patientTables();

/// Every row by table, with the earlier values and the audit entries, but for the starter models' estimates.
Json selectAllRows(Store& store, Id patient);

/// The patient's id, and those of the records that were merged into theirs.
std::vector<Id> selectIdsEverHeld(Store& store, Id patient);

void deleteAllRows(Store& store, Id patient);

/// Gives `kept` every row of `duplicate` but the smoking statuses, and deletes that record. No diary day may be in
/// both.
void moveAllRows(Store& store, Id kept, Id duplicate);

} // namespace nico
