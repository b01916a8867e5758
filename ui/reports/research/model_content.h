#pragma once

#include "core/base/progress.h"
#include "core/store/clinic.h"
#include "ui/document/document.h"

namespace nico {

/// The clinic's model for each study, with its evidence, and those that it had before.
Blocks clinicModelBlocks(Clinic& clinic, const Progress& progress = {});

} // namespace nico
