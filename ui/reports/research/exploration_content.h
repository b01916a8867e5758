#pragma once

#include "core/study/data/exploration.h"
#include "core/table/table.h"
#include "ui/document/document.h"

namespace nico {

/// Each column's name, type, missing share and a preview of its values.
Grid columnGrid(const Table& table);

/// The top left of the table, with those columns alone.
Grid firstRowsGrid(const Table& table, const std::vector<int>& columns);

/// The baseline table, histograms and traces by class, correlations, and PCA variance.
Document explorationReport(const Exploration& exploration);

} // namespace nico
