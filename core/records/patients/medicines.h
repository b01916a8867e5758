#pragma once

#include <QStringList>

namespace nico {

// A patient's other medicines are free text, in which commas or semicolons part the entries.

/// Empty if the text says that there are none.
QString medicinesIn(const QString& typed);

/// The entries of `after` that `before` lacks.
QStringList medicinesAdded(const QString& before, const QString& after);
/// `list` with those entries that it lacks.
QString medicinesWith(const QString& list, const QStringList& entries);

} // namespace nico
