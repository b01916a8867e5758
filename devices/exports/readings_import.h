#pragma once

#include "core/table/import/import_kind.h"
#include "devices/exports/device_export.h"

namespace nico {

/// Reads any table of one person's readings from an oximeter, a blood-pressure monitor or both.
ImportKind readingsImport(DeviceExport& result);

} // namespace nico
