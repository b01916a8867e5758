#pragma once

#include "core/clinic/views/session.h"
#include "ui/document/document.h"
#include "ui/reports/letterhead.h"

namespace nico {

Facts patientFacts(const Patient& patient);
/// The patient's open alerts, but for those of `exceptSession`.
Blocks openAlertBlocks(const PatientRecord& record, Id exceptSession = 0);

/// Total, level and Heaviness of Smoking Index, in a sentence.
QString ftndSummary(const Ftnd& test, Banding banding);
/// The answers, scores and level of one FTND.
Blocks ftndBlocks(const Ftnd& test, Banding banding);
Grid ftndHistory(const std::vector<Ftnd>& tests, Banding banding);
Grid sessionHistory(const std::vector<Session>& sessions);

/// The patient, with the chart's session in full.
Document patientReport(const ReportChart& chart);
/// The same with every intake and the whole timeline.
Document handoverReport(const ReportChart& chart);
/// The session alone, with the FTND that labels it.
Document sessionReport(const ReportChart& chart);

} // namespace nico
