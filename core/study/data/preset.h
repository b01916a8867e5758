#pragma once

#include "core/numeric/evaluate/metrics.h"
#include "core/numeric/learn/learner.h"
#include "core/numeric/learn/prepare/balance.h"
#include "core/study/data/outcome_labels.h"

#include <QStringList>

namespace nico {

/// One row of a paper's table of results.
struct PublishedScores {
    std::string model;
    Balance balance;
    bool pca;
    /// In the order of `Preset::publishedMetrics`.
    std::vector<double> values;
};

/// One paper's study, as a set of choices for the one runner.
struct Preset {
    QString id;
    QString title;
    QString paper;
    /// The outcome's column, unless the user names another.
    QString outcome;
    Interest interest = Interest::Smoking;
    /// Its classes are dependence levels and its predictors vital signs, so that a model can qualify for patients.
    bool gradesDependence = false;
    /// Otherwise rows with a missing predictor are left out.
    bool imputes = false;
    /// An AUC that honest predictors of this outcome do not reach.
    double suspectAuc = 0.9;
    std::vector<std::string> models;
    std::vector<Balance> balances;
    std::vector<bool> pca;
    /// Where the paper's settings differ from a learner's own.
    std::map<std::string, Settings> settings;
    /// What tuning searches, where the paper gives its grid.
    std::map<std::string, std::vector<Settings>> grids;

    QString paperPredictors;
    /// A study with fewer predictors, or another outcome, is too unlike the paper's to be set beside it.
    int fewestComparablePredictors = 10;
    std::vector<Metric> publishedMetrics;
    std::vector<PublishedScores> published;
    /// The paper counts the other class as the positive one.
    bool publishedForOtherClass = false;
    /// What to keep in mind when comparing with them.
    QString publishedCaveat;
};

const std::vector<Preset>& knownPresets();
/// Throws for an unknown id.
const Preset& presetNamed(const QString& id);

/// The changes to the learner's settings that tuning tries: the paper's grid, or else a small one of ours.
std::vector<Settings> gridFor(const Preset& preset, const Learner& learner);

} // namespace nico
