#pragma once

#include "core/numeric/learn/dataset.h"
#include "core/numeric/summary.h"

namespace nico {

/// The chance that two rows drawn at random have the same value, or both have none.
template <class Number>
double chanceOfEqual(const std::vector<Number>& values)
{
    const auto sorted = sortedValues(values);
    double pairs = std::pow(sizeOf(values) - sizeOf(sorted), 2);
    for (auto run = sorted.begin(); run != sorted.end();) {
        const auto end = std::upper_bound(run, sorted.end(), *run);
        pairs += std::pow(end - run, 2);
        run = end;
    }
    return pairs / std::pow(sizeOf(values), 2);
}

/// Of two classes, with the values themselves as the scores.
double univariateAuc(const std::vector<float>& values, const std::vector<int>& labels);

/// Target leakage: a predictor that gives the outcome away.
enum class Leak {
    None,
    /// One of its few values, or its being missing, rules out a class that should be common there.
    Partial,
    /// By itself it tells nearly everyone's class.
    Whole,
};

/// Whether a feature gives the outcome away, judged on one row of each person.
Leak leakOf(const Dataset& data, int feature);

/// Whether neighbouring rows look like one person measured again and again: the same class, and the same values
/// where chance would make them differ.
bool looksLikeRepeatedPeople(const Dataset& data);

/// For each row, the first row with the same class and values. Every row is its own first if so few values are
/// possible that equal rows are to be expected.
std::vector<int> firstEqualRows(const Dataset& data);

} // namespace nico
