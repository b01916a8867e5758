#pragma once

#include "core/study/run/setup.h"
#include "ui/document/document.h"

namespace nico {

/// The whole of one run. It opens on the verdict, the best model's confusion matrix and ROC curve, and a chart of the
/// comparison.
Blocks runBlocks(const StudyRun& run);

/// One combination: every metric, its confusion matrices and curves, and what tuning and selection chose.
Blocks evaluationBlocks(const StudyResult& result, const Evaluation& evaluation);

/// The run on everyone in full, and then each subgroup's comparison.
Document studyReport(const std::vector<StudyRun>& runs);
/// The same with one more table, of every score at full precision.
Document studyExport(const std::vector<StudyRun>& runs);

} // namespace nico
