#pragma once

#include "core/base/json.h"
#include "core/store/clinic.h"

// What takes in every row of a patient, whatever its table.
namespace nico {

struct OwnedRows {
    const char* table;
    /// With ?1 for the patient.
    const char* condition;
};

/// Each table comes before those that it refers to.
std::span<const OwnedRows> patientTables();

/// Every row by table, with the earlier values and the audit entries, but for the starter models' estimates.
Json allRowsOf(Clinic& clinic, Id patient);

/// For an administrator. The models that learned from the patient go too, and nothing is left in the database's free
/// pages or its log. The audit trail keeps its entries, which hold only numbers. Returns how many models went.
int erasePatient(Clinic& clinic, Id patient);

/// For an administrator: gives all of `duplicate` to `kept`, and deletes it. Where they differ `kept` wins, and the
/// other's values stay on file. Consent remains only where both gave it.
void mergePatients(Clinic& clinic, Id kept, Id duplicate);

} // namespace nico
