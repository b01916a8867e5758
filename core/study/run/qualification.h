#pragma once

#include "core/base/json.h"
#include "core/base/progress.h"
#include "core/numeric/evaluate/predictions.h"
#include "core/numeric/summary.h"
#include "core/study/data/cohort.h"

namespace nico {

inline constexpr int peoplePerLevel = 10;
inline constexpr double qualifyingP = 0.01;

/// Whether a severity model may be used on patients, judged on one session from each person it had not seen.
struct Qualification {
    int people = 0;
    /// The share of them given the right level.
    double accuracy = missingValue;
    int smokers = 0;
    int smokerLevels = 0;
    /// Balanced accuracy among the smokers alone; chance is 1 / smokerLevels.
    double smokersScore = missingValue;
    int modelsTried = 0;
    /// Of grading them so well by chance, multiplied by `modelsTried` (Bonferroni).
    double p = missingValue;
    /// Why it does not qualify; empty if it does.
    QString obstacle;

    [[nodiscard]] bool qualifies() const { return obstacle.isEmpty(); }
    /// The score and its test, in a sentence or two.
    [[nodiscard]] QString describe() const;
    [[nodiscard]] Json toJson() const;
    static Qualification fromJson(const Json& json);
};

enum class FoldOrder { Rising, Falling };

/// Refits a model so that it predicts each fold from the folds before it in that order.
using SequentialRefit = std::function<Predictions(FoldOrder)>;

/// Shuffling `unseen` is too kind a test, since each person's level has also shaped the other folds' predictions. So a
/// model that passes it is refitted in sequence, where no level shapes an earlier prediction, and that test counts.
/// Without `refit`, as in a single split, nothing qualifies.
Qualification qualify(const Cohort& cohort, const Predictions& unseen, const SequentialRefit& refit, int modelsTried,
                      Seed seed, const Progress& progress);

} // namespace nico
