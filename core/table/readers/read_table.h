#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

namespace nico {

/// Reads CSV, TSV, xlsx, ods, SPSS, SAS or Stata. Of a workbook it takes the named sheet, or else the one with the
/// most cells. Errors name the file and, where there is one, the line.
Table readTable(const QString& path, const Progress& progress = {}, const QString& sheet = {},
                CellText text = CellText::Dropped);

/// Throws the same error with the file's name before its message.
[[noreturn]] void failInFile(const QString& path, const Error& error);

/// For a file dialog.
QString tableFileFilter();

} // namespace nico
