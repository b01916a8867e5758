#pragma once

#include "core/clinic/views/chart.h"
#include "core/records/estimates/assessment.h"
#include "core/records/sessions/recording.h"

namespace nico {

/// A session's result in full.
struct SessionResult : Assessment {
    SessionWave wave;
    /// Why the model estimates its level; empty if it cannot say.
    std::vector<Factor> factors;
    std::vector<Correction> corrections;
};

SessionResult viewSession(Clinic& clinic, Id session);

/// Of all of the patient's sessions, oldest first.
std::vector<Assessment> viewAssessments(Clinic& clinic, Id patient);

struct ReportChart : PatientChart {
    std::optional<SessionResult> session;
};

/// With that session, or with 0 the latest that is not voided, if there is one.
ReportChart viewPatientReport(Clinic& clinic, Id patient, Id session = 0);
ReportChart viewSessionReport(Clinic& clinic, Id patient, Id session);

/// For other views, which note their own audit entries.
ReportChart readReportChart(Store& store, Id patient, Id session);

} // namespace nico
