#pragma once

#include "core/base/progress.h"
#include "core/study/severity/level.h"
#include "core/table/readers/read_options.h"
#include "core/table/table.h"

namespace nico {

/// One line of the participant flow.
struct FlowStep {
    QString what;
    int rows;
};

/// A table, and what must be said about where it came from.
struct Source {
    Table table;
    QString name;
    bool simulated = false;
    /// Set for a clinic's own sessions: the banding that gave their levels.
    std::optional<Banding> clinicBanding;
    /// The steps that it has been through, and the rows before and after each that changed their number.
    QStringList steps;
    std::vector<FlowStep> flow;

    [[nodiscard]] bool isClinic() const { return clinicBanding.has_value(); }
    [[nodiscard]] Source after(const QStringList& moreSteps, const Progress& progress = {}) const;
};

Source fileSource(const QString& path, const Progress& progress = {}, const ReadOptions& options = {});

/// A table counts as simulated if it has a column of that name, or its file has the word in its own.
bool isSimulated(const QString& fileName, const QStringList& columns);

} // namespace nico
