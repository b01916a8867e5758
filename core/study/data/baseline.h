#pragma once

#include "core/base/json.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/learn/dataset.h"

#include <QStringList>

namespace nico {

/// One feature by class.
struct Baseline {
    QString name;
    /// Of a number: its values in each class, ascending.
    Samples values;
    /// Of a category or a number with two values: a row for each of its values, and a column for each class.
    Matrix counts;
    QStringList countedValues;
    int missing = 0;
    /// Fisher's exact test takes the place of chi-square's p where counts are small.
    TestResult test;
    bool isExact = false;
    /// The size of the standardised difference; with several classes, the largest between any two.
    double difference = missingValue;

    [[nodiscard]] bool isCounted() const { return counts.rows() > 0; }
};

/// The table of baseline characteristics. People count once each, since the tests need independent cases: by the mean
/// of a number and the first value of a category, and under the rarest of their classes.
struct BaselineTable {
    std::vector<int> people;
    /// One for each feature.
    std::vector<Baseline> features;

    static BaselineTable of(const Dataset& data);
    [[nodiscard]] Json toJson() const;
};

/// For each of `people`, who are lists of rows, the value that they count with.
std::vector<double> valuesByPerson(const Dataset& data, int feature, const std::vector<std::vector<int>>& people);

} // namespace nico
