#pragma once

#include "core/study/data/baseline.h"
#include "ui/document/document.h"

namespace nico {

/// The table under a line on how to read it. `groups` names the classes. Randomised groups get no tests, since they
/// differ by chance alone.
Blocks baselineBlocks(const BaselineTable& table, const QStringList& groups, bool withTests = true);

} // namespace nico
