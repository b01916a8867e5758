#pragma once

#include "core/study/trials/trial.h"
#include "ui/document/document.h"

namespace nico {

/// The share abstinent in each arm, with Wilson's intervals.
Plot abstinenceBars(const TrialResult& trial);

/// Kaplan-Meier curves with their bands, and marks where someone was censored.
Plot survivalPlot(const TrialResult& trial);
/// At the times that the plot's axis shows.
Grid atRiskTable(const TrialResult& trial);

/// After CONSORT, from what the table can tell.
Figures flowDiagram(const TrialResult& trial);

} // namespace nico
