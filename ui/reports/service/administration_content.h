#pragma once

#include "core/store/rows/audit_trail.h"
#include "core/store/rows/patients.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/users.h"
#include "ui/document/document.h"

// What an administrator is shown of the store.
namespace nico {

Grid userGrid(const std::vector<User>& users);
Grid auditGrid(const std::vector<AuditLine>& lines);
Grid backupGrid(const std::vector<Backup>& backups);
Grid duplicateGrid(const std::vector<std::pair<PatientEntry, PatientEntry>>& pairs);

/// What an erasure did, and where the patient's data still are.
QString describeErasure(int modelsDropped, const std::vector<Backup>& backups);

} // namespace nico
