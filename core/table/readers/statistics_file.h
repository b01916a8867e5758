#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

namespace nico {

/// An SPSS, SAS or Stata file, by its suffix; empty for any other suffix. Declared missing codes become
/// missing, and a variable whose values all have labels becomes a category.
std::optional<Table> readStatisticsFile(const QString& path, const Progress& progress);

} // namespace nico
