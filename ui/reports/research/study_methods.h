#pragma once

#include "core/study/run/study.h"
#include "ui/document/document.h"

namespace nico {

/// How the run was done, the participant flow and its limits.
Blocks methodBlocks(const StudyResult& result);

} // namespace nico
