#pragma once

#include "core/study/run/setup.h"
#include "ui/document/document.h"

namespace nico {

/// Every combination: mean and SD over the folds, or with one test part the score alone.
Grid foldTable(const StudyResult& result, bool perPerson);
/// Each combination's main metric with its interval, its difference from the best, and its mean rank.
Grid differenceTable(const StudyRun& run);
/// Every metric of one combination, with its interval.
Grid metricTable(const StudyResult& result, const Evaluation& evaluation);
/// Empty if the paper reports none of the run's combinations.
Grid publishedTable(const StudyResult& result);
Grid oddsRatioTable(const StudyRun& run);
/// What selection made of each predictor, over the folds.
Blocks selectionBlocks(const StudyResult& result, const Evaluation& evaluation);

QString formatPValue(double p);

} // namespace nico
