#pragma once

#include "core/numeric/matrix.h"

#include <string>
#include <vector>

namespace nico {

struct Feature {
    std::string name;
    /// Empty for a number. Otherwise the feature's values are positions in this list.
    std::vector<std::string> categories;

    [[nodiscard]] bool isCategory() const { return !categories.empty(); }
    bool operator==(const Feature&) const = default;
};

/// Rows as they were measured: not imputed, coded or scaled. A missing value is NaN.
struct Dataset {
    std::vector<Feature> features;
    std::vector<std::string> classes;
    Matrix x;
    /// One entry a row each. Codes count from 0, and no two people share a session code.
    std::vector<int> y;
    std::vector<int> person;
    std::vector<int> session;

    [[nodiscard]] int rows() const { return x.rows(); }
    [[nodiscard]] Dataset subset(const std::vector<int>& picked) const
    {
        return {features, classes, x.pickRows(picked), pick(y, picked), pick(person, picked), pick(session, picked)};
    }
};

/// What a learner gets: complete, numeric rows in which each of the classes occurs.
struct TrainingSet {
    Matrix x;
    std::vector<int> y;
    /// How much a row of each class counts; all ones unless classes are weighted.
    std::vector<float> classWeights;

    [[nodiscard]] int classes() const { return sizeOf(classWeights); }
};

} // namespace nico
