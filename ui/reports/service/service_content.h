#pragma once

#include "core/records/care/figures.h"
#include "ui/document/document.h"

namespace nico {

/// `followUp`, a position in `followUpWeeks`, is the one that is split by group.
Blocks serviceBlocks(const ServiceFigures& figures, int followUp);
Document serviceReport(const ClinicInfo& clinic, const ServiceFigures& figures, int followUp);

/// Every group at every follow-up, and a sheet that says how they were counted.
void writeServiceWorkbook(const ClinicInfo& clinic, const ServiceFigures& figures, const QString& path);

} // namespace nico
