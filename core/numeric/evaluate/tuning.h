#pragma once

#include "core/numeric/learn/prepare/preparation.h"

namespace nico {

/// Every combination of these values.
std::vector<Settings> gridOf(const std::map<std::string, std::vector<Settings::Value>>& choices);

struct TuningJob {
    const Learner& learner;
    Preparation preparation;
    /// Whole settings to choose from.
    std::vector<Settings> candidates;
    Seed seed;
};

inline constexpr int tuningFolds = 3;
/// An SVM's grid holds settings that converge very slowly, so it is searched on at most so many rows.
inline constexpr int svmTuningRows = 1000;

/// Grid search: the candidate with the highest AUC on `validation`, or without one across folds by person inside
/// `training`. The preparation is learned afresh for each of those folds.
Settings tune(const TuningJob& job, const Dataset& training, const Dataset* validation, const Progress& progress);

} // namespace nico
