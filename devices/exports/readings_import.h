#pragma once

#include "core/table/import/import_kind.h"
#include "devices/exports/device_export.h"

namespace nico {

/// Reads any table of one person's readings from an oximeter, a blood-pressure monitor or both. `knownAs`
/// are the ID and the name of the patient whose they should be, if there is one.
ImportKind readingsImport(DeviceExport& result, const QStringList& knownAs);

} // namespace nico
