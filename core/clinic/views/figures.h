#pragma once

#include "core/base/progress.h"
#include "core/clinic/clinic.h"
#include "core/records/care/figures.h"

namespace nico {

ServiceFigures viewFigures(Clinic& clinic, QDate first, QDate last, const Progress& progress = {});

/// Notes that figures leave the clinic as a report or a workbook, and gives its letterhead.
ClinicInfo viewFiguresLetterhead(Clinic& clinic);

} // namespace nico
