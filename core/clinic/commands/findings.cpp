#include "core/clinic/commands/findings.h"

#include "core/clinic/views/administration.h"
#include "core/store/store.h"

namespace nico {

void acceptFindings(Clinic& clinic)
{
    clinic.command(Right::Administration, [](Store& store) {
        if (!reachesAuditHead(store.database(), store.files().auditHead())) {
            store.audit(AuditAction::FindTrailCut);
            store.afterCommit([&store] { writeAuditHead(store.database(), store.files().auditHead()); });
        }
        store.audit(AuditAction::AcceptFindings);
    });
}

std::optional<Confirmation> offerToAcceptFindings(Clinic& clinic, const QStringList& problems)
{
    if (problems.isEmpty() || clinic.store().isDamaged() || problems != viewFindings(clinic) ||
        !viewClinic(clinic).user.isAdministrator())
        return std::nullopt;
    return Confirmation{
        problems.join(u'\n') + u'\n' +
            tr("Note in the audit trail that this has been looked into, so that the check passes again?"),
        tr("Note it")};
}

} // namespace nico
