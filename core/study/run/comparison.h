#pragma once

#include "core/numeric/evaluate/odds_ratios.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/study/run/study.h"

namespace nico {

struct ElbowPoint {
    int neighbours;
    double error;
};

/// What is worked out from a finished run, for its report.
struct Findings {
    /// In the order of the ranking, by balanced accuracy with the folds as blocks. It takes three models and folds.
    std::optional<FriedmanResult> friedman;
    /// With logistic regression among the models, and two classes.
    std::vector<OddsRatio> oddsRatios;
    /// For the best KNN, the share of tested rows that each k gets wrong.
    std::vector<ElbowPoint> elbow;
};

Findings findingsOf(const StudyResult& result, const Progress& progress = {});

/// "age", or "sex: male against female".
QString termOf(const Dataset& data, const OddsRatio& ratio);

} // namespace nico
