#pragma once

#include "core/clinic/views/chart.h"
#include "core/records/care/cautions.h"
#include "ui/document/document.h"

namespace nico {

QString visitTitle(const Visit& visit);
/// What the visit has set for the patient, as a list under `introduction`; empty if it set nothing.
QString describeEffects(const PatientRecord& record, const Visit& visit, const QString& introduction);

/// The visit's own, and the others of its day.
std::vector<Alert> alertsAt(const Visit& visit, const PatientRecord& record);

Paragraph cautionParagraph(const Caution& caution);

/// Its alerts, and what was found and done.
Blocks visitBlocks(const PatientChart& chart, const Visit& visit);
Grid visitHistory(const std::vector<Visit>& visits);

/// Plain text for the main medical record.
QString visitSummary(const VisitChart& chart);
Document doctorLetter(const VisitChart& chart);

} // namespace nico
