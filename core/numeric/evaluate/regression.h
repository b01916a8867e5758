#pragma once

#include "core/base/progress.h"
#include "core/numeric/learn/dataset.h"
#include "core/numeric/summary.h"

namespace nico {

/// How one feature enters a regression: a category against its reference, and a number for so many of its units.
struct Coding {
    int reference = 0;
    double unit = 1;
};

/// One coefficient's meaning. `category` and `reference` are -1 for a number.
struct Term {
    int feature;
    int category;
    int reference;
    double unit;
};

/// With Wald's 95% interval and two-sided test. All are missing where the data cannot tell.
struct Effect {
    double estimate = missingValue;
    double low = missingValue;
    double high = missingValue;
    double p = missingValue;
};

struct TermEffect {
    Term term;
    Effect effect;
};

enum class EffectKind {
    OddsRatio,      ///< By logistic regression.
    RiskRatio,      ///< By Poisson regression with robust errors (Zou 2004).
    RiskDifference, ///< By linear regression with robust errors.
};

/// From an unpenalised regression of `positive` on all features, with missing values imputed by the mode. Intervals
/// allow for clustering where people have several rows. `codings` has an entry for each feature, or none.
std::vector<TermEffect> regress(const Dataset& data, int positive, EffectKind kind,
                                const std::vector<Coding>& codings = {}, const Progress& progress = {});

} // namespace nico
