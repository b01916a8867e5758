#pragma once

#include "core/records/patients/patient.h"
#include "core/store/clinic.h"
#include "ui/document/document.h"

namespace nico {

/// The document under the clinic's name and logo, on its paper.
Document onLetterhead(Clinic& clinic, Document document);

/// One about a patient, who is named on each page. `action` goes into the audit trail.
Document patientDocument(Clinic& clinic, const Patient& patient, const char* action, const QString& title,
                         const Blocks& blocks);

Paper paperOf(Clinic& clinic);
void setPaper(Clinic& clinic, Paper paper);

/// Keeps a copy of the picture in the clinic. With no path there is no logo.
void setLogo(Clinic& clinic, const QString& path);

} // namespace nico
