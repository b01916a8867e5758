#pragma once

#include "core/records/patients/duplicates.h"
#include "core/records/service/audit_action.h"
#include "core/records/service/backup.h"
#include "ui/document/document.h"

namespace nico {

Grid userGrid(const std::vector<User>& users);
Grid auditGrid(const std::vector<AuditLine>& lines);
Grid backupGrid(const std::vector<Backup>& backups);
Grid duplicateGrid(const std::vector<DuplicatePair>& pairs);

QString notInUseNotice(const ClinicInfo& clinic);

/// What an erasure did, and where the patient's data still are.
QString describeErasure(const Erasure& erasure);

} // namespace nico
