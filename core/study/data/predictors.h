#pragma once

#include "core/table/table.h"

namespace nico {

/// Those of `columns` that can serve as predictors unasked, and in `notes` why the others cannot: ids, dates, free
/// text, survey weights, constants, parts of the outcome, and columns that are nearly all missing or hold missing
/// codes.
QStringList defaultPredictors(const Table& table, const QStringList& columns, const Column& outcome,
                              QStringList& notes);

/// Values such as 999 or -9 that stand far from the rest, as surveys write "refused" and "don't know".
QStringList missingCodesIn(const Column& column);

} // namespace nico
