#pragma once

#include "core/records/sessions/alerts.h"
#include "core/store/clinic.h"

namespace nico {

/// Stores the alerts that the session earns and does not have yet. None is ever withdrawn.
void raiseAlerts(Clinic& clinic, const Session& session);
void raiseAlerts(Clinic& clinic, const Visit& visit);

/// Closes the source's open alerts with what was done. Throws if it has none.
void closeAlerts(Clinic& clinic, AlertSource source, const QString& action);
/// Hands the alert to another patient, open.
void moveAlert(Clinic& clinic, const Alert& alert, Id toPatient);

std::vector<Alert> alertsOf(Clinic& clinic, AlertSource source);
/// Oldest first, closed ones included.
std::vector<Alert> allAlertsOf(Clinic& clinic, Id patient);
/// Newest first: the patient's, or with 0 the whole clinic's.
std::vector<Alert> openAlerts(Clinic& clinic, Id patient = 0);

/// A blood pressure as its two columns, and back.
QVariantList pressureValues(std::optional<BloodPressure> pressure);
std::optional<BloodPressure> takePressure(Rows& rows);

} // namespace nico
