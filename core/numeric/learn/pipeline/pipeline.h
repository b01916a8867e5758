#pragma once

#include "core/numeric/learn/pipeline/calibration.h"
#include "core/numeric/learn/prepare/preparation.h"

namespace nico {

/// Everything between measured rows and class probabilities.
struct Pipeline {
    std::vector<Feature> features;
    std::vector<std::string> classes;
    const Learner* learner = nullptr;
    Transform transform;
    ModelPointer model;
    Calibration calibration;

    static Pipeline fit(const Prepared& prepared, const Learner& learner, const Settings& settings, Seed seed,
                        const Progress& progress);

    /// A row for each of `rows`, which has this pipeline's features. A model of sessions gives all rows of a
    /// session the same answer.
    [[nodiscard]] Matrix predict(const Dataset& rows, const Progress& progress = {}) const;

    /// The same for what the learner itself sees a row of: single rows, or sessions' summaries.
    [[nodiscard]] Matrix predictInstances(const Matrix& x, const Progress& progress = {}) const;

    [[nodiscard]] Json save() const;
    /// Throws `Error` for anything but a whole pipeline.
    static Pipeline load(const Json& stored);
};

} // namespace nico
