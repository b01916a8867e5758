#pragma once

#include "core/study/data/baseline.h"
#include "core/study/run/logistic_terms.h"

namespace nico {

struct ElbowPoint {
    int neighbours;
    double error;
};

/// The best model's scores among some of those whom it was tested on.
struct SubgroupScores {
    QString name;
    int people;
    ScoreSheet scores;
};

/// A predictor on which a score rests that is too good to be true.
struct Carrier {
    QString name;
    /// Whether it is missing says much of the outcome.
    bool byMissingness;
};

/// What is worked out from a finished run, for its report.
struct Findings {
    /// In the order of the ranking, by balanced accuracy with the folds as blocks. It takes three models and folds.
    std::optional<FriedmanResult> friedman;
    /// With logistic regression among the models, and two classes.
    std::vector<TermEffect> oddsRatios;
    /// With a coefficient for each of those.
    std::optional<Equation> equation;
    /// For the best KNN, the share of tested rows that each k gets wrong.
    std::vector<ElbowPoint> elbow;
    std::vector<SubgroupScores> subgroups;
    /// The strongest first; empty unless the best model's AUC is suspect.
    std::vector<Carrier> carriers;
    BaselineTable baseline;
};

Findings findingsOf(const StudyResult& result, const Progress& progress = {});

} // namespace nico
