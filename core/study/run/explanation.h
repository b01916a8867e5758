#pragma once

#include "core/study/run/study.h"

namespace nico {

/// What each predictor adds to one case's probability.
struct CaseExplanation {
    /// The person, or the table's row counted from 0.
    QString name;
    std::vector<float> values;
    std::vector<double> shap;
    double probability;

    /// The mean probability of the background rows.
    [[nodiscard]] double baseline() const { return probability - std::accumulate(shap.begin(), shap.end(), 0.0); }
};

/// Why a model predicts what it does. Every case is explained by the fold's model that had not seen it.
struct Explanation {
    QString model;
    QString outcome;
    QString explainedClass;
    /// Of a model of sessions, the summaries.
    std::vector<Feature> features;
    /// One row of each of some people, drawn at random.
    std::vector<CaseExplanation> cases;
    std::optional<CaseExplanation> chosen;
    /// For each feature, the AUC that is lost when it is shuffled among the tested rows.
    std::vector<Summary> permutation;
    /// For trees without PCA, each feature's share of the splits' gain; otherwise empty.
    std::vector<double> treeImportance;

    [[nodiscard]] std::vector<double> meanAbsoluteShap() const;
    [[nodiscard]] Json toJson() const;
};

struct ExplanationRequest {
    /// By default the positive class, or else the last.
    QString explainedClass;
    /// A person to explain closely: their id, or with no group column their row counted from 0.
    QString person;
    int people = 150;
};

Explanation explain(const StudyResult& result, const Evaluation& evaluation, const ExplanationRequest& request,
                    const Progress& progress = {});

/// The `Explanation::permutation` alone, with the features that it is of.
std::pair<std::vector<Feature>, std::vector<Summary>>
importancesOf(const StudyResult& result, const Evaluation& evaluation, const Progress& progress = {});

} // namespace nico
