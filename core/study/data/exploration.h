#pragma once

#include "core/study/data/baseline.h"
#include "core/study/data/cohort.h"

namespace nico {

/// A look at a cohort before any model. People count once each, as in the baseline table.
struct Exploration {
    std::shared_ptr<const Cohort> cohort;
    BaselineTable baseline;
    /// For each feature that is a number, where sessions have several rows: each class's mean at each position in one.
    std::vector<Samples> traces;
    /// The numeric features that are correlated, and their tests row by row.
    std::vector<int> numbers;
    std::vector<TestResult> correlations;
    /// Of the coded and scaled rows.
    std::vector<double> varianceShares;

    [[nodiscard]] Json toJson() const;
};

inline constexpr int maxCorrelated = 40;

Exploration explore(std::shared_ptr<const Cohort> cohort, const Progress& progress = {});

} // namespace nico
