#pragma once

#include "core/base/progress.h"
#include "core/table/table.h"

#include <QDir>

namespace nico {

/// A step that prepares a table is one line of text, so the window, the command line and saved studies share it:
///
///     stack FILE                          join FILE on COLUMN
///     filter CONDITION                    derive NAME = CONDITION
///     missing 7, 9 in COLUMN, COLUMN      category COLUMN, COLUMN
///     band COLUMN at 35, 55 [as NAME]     merge a, b in COLUMN into c
///     compute NAME = FORMULA              rename COLUMN to NAME
enum class StepKind { Stack, Join, Filter, Missing, Category, Band, Merge, Derive, Compute, Rename };
template <>
inline constexpr auto namesOf<StepKind> =
    nameList("stack", "join", "filter", "missing", "category", "band", "merge", "derive", "compute", "rename");

StepKind kindOfStep(const QString& step);

/// Whether it changes what columns hold, so that a saved model must repeat it on new data.
constexpr bool recodes(StepKind kind)
{
    return kind >= StepKind::Missing;
}

/// The steps with their files, which are named from the folder `from`, named from `to` instead, or else in full.
QStringList withFilesMoved(QStringList steps, const QDir& from, const std::optional<QDir>& to);

/// Throws an error that quotes the step, and then leaves the table in no particular state.
void applyStep(Table& table, const QString& step, const Progress& progress = {});

/// Repeats a recoding step as far as the table allows: columns and values that it lacks, and work that has been
/// done on it already, are passed over.
void repeatStep(Table& table, const QString& step);

} // namespace nico
