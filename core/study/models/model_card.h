#pragma once

#include "core/numeric/evaluate/bootstrap.h"
#include "core/study/run/study.h"

#include <QDate>

namespace nico {

/// What a model is, what it learned from, and how well it did on people it had not seen.
struct ModelCard {
    QString study;
    QString label;
    QString source;
    bool simulated = false;
    /// Set if it learned from a clinic's sessions.
    std::optional<Banding> banding;
    QDate trained;
    Roles roles;
    QStringList classes;
    /// The steps that recoded its predictors, which new data go through too.
    QStringList steps;
    int people = 0;
    Scores scores{};
    std::optional<Qualification> qualification;
    /// As a study's headline: for one case, and corrected for the choice of the best model.
    BoundedScore auc;
    /// They give a file's calibrated probabilities the decisions that `scores` are of, as in `Decision`.
    double threshold = 0.5;
    std::vector<double> classWeights;
    /// For each predictor, evenly spaced quantiles from its lowest to its highest value.
    std::vector<std::vector<float>> reference;
    /// What its maker says of it, under the keys `population`, `outcome` and `command`.
    std::map<QString, QString> about;

    static ModelCard of(const StudyResult& result, const Evaluation& evaluation);
    [[nodiscard]] Decision decision() const { return {indexOf(classes, roles.positive), threshold, {}, classWeights}; }
    [[nodiscard]] Json toJson() const;
    /// Throws `Error` if something is missing.
    static ModelCard fromJson(const Json& json);
    /// The label is kept in English.
    [[nodiscard]] QString shownLabel() const;
    /// Its origin and its score, in plain sentences.
    [[nodiscard]] QString evidence() const;
};

} // namespace nico
