#include "core/clinic/commands/alerts.h"

#include "core/clinic/commands/common_steps.h"

namespace nico {

void closeAlerts(Clinic& clinic, const std::vector<Alert>& alerts, const QString& action)
{
    clinic.command(Right::Care, [&](Store& store) {
        const QString done = checkedText(action, tr("What was done"), longestNote);
        if (alerts.empty())
            fail(ErrorKind::BadInput, tr("There is no open alert to close."));
        const auto open = readRecord(store, alerts.front().patient, Part::Alerts).openAlerts();
        for (const Alert& seen : alerts) {
            Alert closed = unchanged(open, seen);
            closed.action = done;
            closed.closed = now();
            reviseRecord(store, closed, AuditAction::CloseAlert);
        }
    });
}

} // namespace nico
