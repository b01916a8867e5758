#pragma once

#include <QStringList>

namespace nico {

/// One line of CSV. Text that a spreadsheet would run as a formula gets an apostrophe before it.
QByteArray csvLine(const QStringList& cells);

} // namespace nico
