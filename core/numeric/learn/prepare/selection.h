#pragma once

#include "core/base/names.h"
#include "core/base/progress.h"
#include "core/numeric/learn/prepare/encoder.h"
#include "core/numeric/seed.h"
#include "core/numeric/summary.h"

namespace nico {

enum class Selection { None, Lasso, Forest };
template <>
inline constexpr auto namesOf<Selection> = nameList("none", "lasso", "forest");

/// Above this, the lasso's survivors are dropped one at a time, the worst first.
inline constexpr double maxVif = 10;
/// The forest keeps the fewest predictors that hold this share of the importance.
inline constexpr double importanceKept = 0.95;

struct FeatureScore {
    std::string name;
    /// The size of its largest lasso coefficient, or its share of the forest's importance.
    double score = 0;
    /// The largest among its columns, when it was last measured.
    double vif = missingValue;
    bool kept = false;
};

/// A score for each of the training rows' features. A category is kept or dropped whole, and one feature always
/// stays.
std::vector<FeatureScore> selectFeatures(const Dataset& training, const Encoder& encoder, Selection selection,
                                         Seed seed, const Progress& progress);

/// The rows that have no number more than 1.5 interquartile ranges outside the quartiles. Numbers with few values,
/// such as codes and scales, are not judged, and a class that would lose half of its rows loses none.
std::vector<int> rowsWithoutOutliers(const Dataset& training);

} // namespace nico
