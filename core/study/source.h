#pragma once

#include "core/base/progress.h"
#include "core/clinic/level.h"
#include "core/table/table.h"

namespace nico {

/// A table, and what must be said about where it came from.
struct Source {
    Table table;
    QString name;
    bool simulated = false;
    /// Set for a clinic's own sessions: the banding that gave their levels.
    std::optional<Banding> clinicBanding;

    [[nodiscard]] bool isClinic() const { return clinicBanding.has_value(); }
};

Source fileSource(const QString& path, const Progress& progress = {});

} // namespace nico
