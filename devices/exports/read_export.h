#pragma once

#include "core/store/clinic.h"
#include "devices/exports/column_mapping.h"

namespace nico {

/// Reads a table, given the chance to choose its mapping; empty to give up.
using TableReader = std::function<std::optional<DeviceExport>(const Table&)>;

/// A maker's export, or any table of readings: by default with the mapping that its columns' names suggest.
/// Errors name the file and the place. Giving up throws `ErrorKind::Cancelled`.
DeviceExport readExport(const QString& path, const TableReader& readRows = {});

struct Imported {
    Id session;
    /// Says if this patient, or another, had these two minutes already.
    QString caution;
};

/// `session` comes from `sessionFrom`, with its patient and whatever was entered by hand.
Imported importSession(Clinic& clinic, const Session& session);

} // namespace nico
