#pragma once

#include "core/study/run/setup.h"
#include "ui/document/document.h"

namespace nico {

/// Every combination: its scores, with their SD over the folds. Unless `perCase`, they are of single rows.
Grid foldTable(const StudyResult& result, bool perCase);
/// Each combination's main metric with its interval, its difference from the best, and its mean rank.
Grid differenceTable(const StudyRun& run);
/// Every metric of one combination, with its interval.
Grid metricTable(const StudyResult& result, const Evaluation& evaluation);
/// Empty if the study is too unlike the paper's, or the paper reports none of its combinations.
Grid publishedTable(const StudyResult& result);
/// With the equation's coefficients.
Grid oddsRatioTable(const StudyRun& run);
Grid subgroupTable(const StudyRun& run);
/// What selection made of each predictor, over the folds.
Blocks selectionBlocks(const StudyResult& result, const Evaluation& evaluation);

/// "Per person", and so on.
QString labelOf(CaseUnit unit);

} // namespace nico
