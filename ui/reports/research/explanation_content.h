#pragma once

#include "core/study/run/explanation.h"
#include "ui/document/document.h"

namespace nico {

/// The SHAP summary, one person's SHAP values, and permutation and tree importances.
Blocks explanationBlocks(const Explanation& explanation);

} // namespace nico
