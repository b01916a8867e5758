#pragma once

#include "core/clinic/views/session.h"
#include "ui/document/document.h"

namespace nico {

QString titleWithUnit(Vital vital);

/// One vital sign over the session, with gaps where it is missing.
Plot tracePlot(const Session& session, Vital vital);

Paragraph alertParagraph(const Alert& alert);
/// For a patient who is pregnant, or else under 16.
Paragraph adultBandsCaution(bool pregnant);

/// Alerts first, then the levels and their evidence, then the readings.
Blocks sessionBlocks(const SessionResult& assessment, bool withCharts = true);

/// Two-wavelength oximeters cannot tell carbon monoxide from oxygen.
QString smokersSpo2Note();

/// "Complete", "Incomplete", "Too little signal" or "Voided".
QString statusOf(const Session& session);

} // namespace nico
