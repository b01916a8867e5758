#pragma once

#include "core/numeric/matrix.h"

namespace nico {

/// Probabilities for rows that the model had not seen. Each vector has one entry a row.
struct Predictions {
    /// The row in the dataset, or -1 for one that oversampling made.
    std::vector<int> row;
    std::vector<int> person;
    std::vector<int> fold;
    std::vector<int> truth;
    Matrix probabilities;

    [[nodiscard]] int size() const { return sizeOf(truth); }
    [[nodiscard]] int classes() const { return probabilities.columns(); }
    [[nodiscard]] Predictions subset(const std::vector<int>& picked) const;

    /// One entry for each group of entries: their mean probabilities, and otherwise the first of them.
    [[nodiscard]] Predictions averaged(const std::vector<std::vector<int>>& groups) const;
};

/// How probabilities become a class: with a positive class by a threshold on it, and otherwise the likeliest.
struct Decision {
    int positive = -1; ///< Set for two classes only.
    double threshold = 0.5;
    /// Each class's share of the population, for the prevalence-adjusted accuracy; empty for that of the rows.
    std::vector<double> prevalence;
    /// With no positive class, what each probability is multiplied by first; empty for all alike.
    std::vector<double> weights;

    [[nodiscard]] int classOf(std::span<const float> probabilities) const;
};

} // namespace nico
