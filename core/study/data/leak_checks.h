#pragma once

#include "core/numeric/learn/dataset.h"

namespace nico {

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
