#pragma once

#include "core/clinic/commands/alerts.h"
#include "core/clinic/commands/attempts.h"
#include "core/clinic/commands/backups.h"
#include "core/clinic/commands/contacts.h"
#include "core/clinic/commands/diary.h"
#include "core/clinic/commands/models.h"
#include "core/clinic/commands/patients.h"
#include "core/clinic/commands/sessions.h"
#include "core/clinic/commands/settings.h"
#include "core/clinic/commands/users.h"
#include "core/clinic/commands/visits.h"
#include "core/clinic/commands/whole_records.h"
#include "core/clinic/views/administration.h"
#include "core/clinic/views/chart.h"
#include "core/clinic/views/patient_list.h"
#include "core/clinic/views/session.h"
#include "core/store/store.h"

namespace nico::test {

// Short ways to what a clinic holds. Reading leaves no audit entry.

PatientRecord recordOf(Clinic& clinic, Id patient);
Session sessionOf(Clinic& clinic, Id session);
int patientCount(Clinic& clinic);
/// Of all patients.
std::vector<Alert> openAlertsOf(Clinic& clinic);

inline Database& databaseOf(Clinic& clinic)
{
    return clinic.store().database();
}

void setRules(Clinic& clinic, const OutcomeRules& rules);
void setBanding(Clinic& clinic, Banding banding);

/// Logs in as someone who agrees to every question.
std::unique_ptr<Clinic> openAgreeing(const QString& folder, const Login& login);
std::unique_ptr<Clinic> demoIn(const QString& folder, int patients = 123);

/// Each thing that a user can look at, of that patient, who must have a session.
std::vector<std::pair<const char*, std::function<void()>>> everyView(Clinic& clinic, Id patient);

/// Of a demo: one with a session, an intake and visits.
Id patientInCare(Clinic& clinic);

} // namespace nico::test
