#pragma once

#include "core/study/models/factor.h"
#include "ui/document/document.h"

namespace nico {

/// The first eight, as bars or as a table.
Block factorBlock(std::vector<Factor> factors, const QString& title, bool asChart);

} // namespace nico
