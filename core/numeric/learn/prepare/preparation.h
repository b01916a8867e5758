#pragma once

#include "core/numeric/learn/affine.h"
#include "core/numeric/learn/prepare/balance.h"
#include "core/numeric/learn/prepare/selection.h"

#include <optional>

namespace nico {

/// What happens to the training rows before a learner sees them.
struct Preparation {
    bool summariseSessions = false;
    bool pca = false;
    Balance balance = Balance::None;
    bool removeOutliers = false;
    Selection selection = Selection::None;

    auto operator<=>(const Preparation&) const = default;
};

/// The learned part of a preparation, which new rows go through as well.
struct Transform {
    Encoder encoder;
    std::optional<Affine> pca;

    [[nodiscard]] Matrix apply(const Matrix& x) const;
    [[nodiscard]] int outputs() const;
};

struct Prepared {
    std::vector<Feature> features;
    std::vector<std::string> classes;
    Transform transform;
    TrainingSet training;
    int outliers = 0;
    /// Empty without selection.
    std::vector<FeatureScore> featureScores;
};

/// Learns every step from `training` alone. Throws if a class has no row in it.
Prepared prepare(const Dataset& training, const Preparation& preparation, Seed seed, const Progress& progress);

} // namespace nico
