#pragma once

#include "core/table/table.h"

namespace nico {

/// Puts the rows of `more` below those of `table`, matching columns by name. What either lacks is missing.
void stackTables(Table& table, const Table& more);

/// Adds the columns of `other` to the rows with the same key. Throws if `other` has a key twice.
void joinTables(Table& table, const Table& other, const QString& key);

} // namespace nico
