#pragma once

#include "core/table/table.h"

#include <cstdint>

namespace nico {

using RowHashes = std::vector<std::uint64_t>;

/// Splitmix64's finaliser.
std::uint64_t scrambled(std::uint64_t bits);

/// For each row, a number made from its cells and their columns' names, whatever the file's format and its order of
/// columns. Model files hold these, so they must never change.
RowHashes hashRows(const std::vector<const Column*>& columns, const std::vector<int>& rows);
RowHashes hashWholeRows(const Table& table, const std::vector<int>& rows);

} // namespace nico
