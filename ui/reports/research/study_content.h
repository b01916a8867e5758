#pragma once

#include "core/study/run/setup.h"
#include "ui/document/document.h"

namespace nico {

/// The verdict, and every combination side by side.
Blocks comparisonBlocks(const StudyRun& run);

/// One combination: every metric, its confusion matrices and curves, and what tuning and selection chose.
Blocks evaluationBlocks(const StudyResult& result, const Evaluation& evaluation);

/// How the run was done, the participant flow and its limits.
Blocks methodBlocks(const StudyResult& result);

/// The run on everyone in full, and then each subgroup's comparison.
Document studyReport(const std::vector<StudyRun>& runs);
/// The same with one more table, of every score at full precision.
Document studyExport(const std::vector<StudyRun>& runs);

} // namespace nico
