#pragma once

#include "core/study/study.h"
#include "ui/document/document.h"

namespace nico {

/// The verdict, and every combination side by side.
Blocks comparisonBlocks(const StudyResult& result);

/// One combination: its scores, confusion matrices and ROC curves.
Blocks evaluationBlocks(const StudyResult& result, const Evaluation& evaluation);

/// The data, the participant flow and how the run was done.
Blocks methodBlocks(const StudyResult& result);

Document studyReport(const StudyResult& result);

/// A class as the user should read it.
QStringList classLabels(const Cohort& cohort);

} // namespace nico
