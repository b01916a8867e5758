#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

namespace nico {

/// Reads a table from a file. Errors name the file and, where there is one, the line.
Table readTable(const QString& path, const Progress& progress = {});

} // namespace nico
