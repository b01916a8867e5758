#pragma once

#include "core/clinic/views/chart.h"
#include "ui/document/document.h"

namespace nico {

/// The document under the clinic's name and logo, on its paper.
Document onLetterhead(const ClinicInfo& clinic, Document document);

/// "Born 25 Mar 1980 (46) · ID P0001".
QString identityLine(const Patient& patient);
/// The same on the screen, where it also says that they are pregnant or have died.
QString patientLine(const Patient& patient);
/// With the name before it, for a dialog whose title has none.
QString namedPatientLine(const Patient& patient);

/// One about a patient, who is named on each page.
Document patientDocument(const PatientChart& chart, const QString& title, const Blocks& blocks);

/// The picture in that file, as a clinic keeps it. With no path there is no logo.
QByteArray readLogo(const QString& path);

} // namespace nico
