#include "core/store/audit/audit_trail.h"

namespace nico {

std::vector<AuditLine> selectAuditTrail(Database& database, const AuditFilter& filter)
{
    const QByteArray ofPatient = " AND a.patient IN (SELECT ?1 UNION SELECT removed FROM merges WHERE kept = ?1)";
    Rows rows = database.query("SELECT a.id, logged_at, logged_offset, u.name AS user, action, p.code, "
                               "a.patient != 0 AND p.id IS NULL AS erased, o.name AS other_user "
                               "FROM audit a JOIN users u ON u.id = a.user LEFT JOIN merges m ON m.removed = a.patient "
                               "LEFT JOIN patients p ON p.id = ifnull(m.kept, a.patient) "
                               "LEFT JOIN users o ON action LIKE 'user.%' AND o.id = subject WHERE ?2 IN (0, a.user)" +
                                   (filter.patient ? ofPatient : "") + " ORDER BY a.id DESC LIMIT ?3",
                               {filter.patient, filter.user, filter.limit});
    std::vector<AuditLine> lines;
    while (rows.next())
        lines.push_back({.id = rows.get<Id>("id"),
                         .logged = rows.moment("logged"),
                         .user = rows.get<QString>("user"),
                         .action = rows.get<QString>("action"),
                         .patient = rows.get<QString>("code"),
                         .isErased = rows.get<bool>("erased"),
                         .otherUser = rows.get<QString>("other_user")});
    return lines;
}

} // namespace nico
