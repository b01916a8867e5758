#pragma once

#include "core/base/progress.h"
#include "core/table/readers/cell_table.h"
#include "core/table/readers/read_options.h"
#include "core/table/table.h"

namespace nico {

/// Reads CSV, TSV, xlsx, ods, SPSS, SAS or Stata. Errors name the file and, where there is one, the line.
Table readTable(const QString& path, const Progress& progress = {}, const ReadOptions& options = {});
/// The same with the cells as they are written, for a reader that knows what they should hold.
CellTable readCellTable(const QString& path, const Progress& progress, const ReadOptions& options);

/// Throws the same error with the file's name before its message.
[[noreturn]] void failInFile(const QString& path, const Error& error);

/// For a file dialog.
QString tableFileFilter();

} // namespace nico
