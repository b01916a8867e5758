#pragma once

#include "core/base/json.h"
#include "core/numeric/learn/dataset.h"

namespace nico {

/// Turns measured rows into a learner's inputs: a missing value becomes the training mode, a number is
/// standardised, and a category is one-hot encoded, with a column for each value seen in training.
class Encoder {
public:
    struct Output {
        int feature;
        int category; ///< -1 for a number.
        float mean;
        float sd;
    };

    /// Columns that are constant in `training` are left out.
    static Encoder fit(const Dataset& training);

    [[nodiscard]] Matrix apply(const Matrix& x) const;
    [[nodiscard]] const std::vector<Output>& outputs() const { return m_outputs; }

    /// For each category, the output of its commonest value in `encoded`, which a regression leaves out.
    [[nodiscard]] std::vector<int> referenceOutputs(const Matrix& encoded) const;
    /// Amounts for the outputs as each feature's share of their total.
    [[nodiscard]] std::vector<double> sharesByFeature(const std::vector<float>& amounts) const;
    void dropFeature(int feature);

    [[nodiscard]] Json save() const;
    static Encoder load(const Json& stored, int features);

private:
    std::vector<float> m_modes;
    std::vector<Output> m_outputs;
};

} // namespace nico
