#pragma once

#include "core/clinic/views/models.h"
#include "ui/document/document.h"

namespace nico {

/// The clinic's model for each study, with its evidence, and those that it had before.
Blocks clinicModelBlocks(const std::vector<StudyModels>& studies);

} // namespace nico
