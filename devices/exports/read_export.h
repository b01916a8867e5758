#pragma once

#include "core/table/import/import_file.h"
#include "devices/exports/device_export.h"

namespace nico {

/// A maker's export of lines, or else any table of readings, which goes through the importer. Errors name the file and
/// the place.
DeviceExport readExport(const QString& path, const Importer& importer = importPlainly, const QStringList& knownAs = {});

} // namespace nico
