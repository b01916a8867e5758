#pragma once

#include "core/base/json.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/study/data/cohort.h"

namespace nico {

/// One predictor by class, for the table of baseline characteristics.
struct Baseline {
    /// Of a number: its values in each class.
    Samples values;
    /// Of a category or a number with two values: a row for each of its values, and a column for each class.
    Matrix counts;
    QStringList countedValues;
    int missing = 0;
    TestResult test;
    /// Of a number, where sessions have several rows: each class's mean at each position in a session.
    Samples traces;

    [[nodiscard]] bool isCounted() const { return counts.rows() > 0; }
};

/// A look at a cohort before any model. People count once each, by the mean of their rows, since the tests need
/// independent cases.
struct Exploration {
    std::shared_ptr<const Cohort> cohort;
    /// One for each feature.
    std::vector<Baseline> baselines;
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
