#pragma once

#include "core/clinic/clinic.h"
#include "core/records/sessions/alerts.h"

namespace nico {

/// Records what was done about just these alerts, of one patient. Throws if there are none, or if someone else has
/// closed or moved one of them since it was read.
void closeAlerts(Clinic& clinic, const std::vector<Alert>& alerts, const QString& action);

} // namespace nico
