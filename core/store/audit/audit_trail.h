#pragma once

#include "core/records/service/audit_action.h"
#include "core/store/sql/database.h"

namespace nico {

/// Newest first.
std::vector<AuditLine> selectAuditTrail(Database& database, const AuditFilter& filter);

} // namespace nico
