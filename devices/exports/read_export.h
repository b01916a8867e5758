#pragma once

#include "devices/exports/column_mapping.h"

namespace nico {

/// Reads a table, given the chance to choose its mapping; empty to give up.
using TableReader = std::function<std::optional<DeviceExport>(const Table&)>;

/// A maker's export, or any table of readings: by default with the mapping that its columns' names suggest.
/// Errors name the file and the place. Giving up throws `ErrorKind::Cancelled`.
DeviceExport readExport(const QString& path, const TableReader& readRows = {});

} // namespace nico
