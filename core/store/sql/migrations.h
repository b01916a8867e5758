#pragma once

#include "core/store/sql/database.h"

#include <span>

namespace nico {

/// Entry N holds the SQL that takes a database from format N to N + 1. A released entry is never edited.
using Migrations = std::span<const char* const>;
Migrations clinicMigrations();

/// Brings the database to the newest format, all at once or not at all. `backUp` runs first, with the format
/// found, unless the database is new; what it returns runs as the last step. A database from a newer version is
/// refused untouched.
void migrate(Database& database, Migrations migrations, const std::function<std::function<void()>(int)>& backUp);

} // namespace nico
