#pragma once

#include "core/numeric/evaluate/bootstrap.h"
#include "core/numeric/learn/dataset.h"

namespace nico {

struct OddsRatio {
    int feature;
    /// Against `reference`, the commonest. Both are -1 for a number, whose ratio is for one of its own units.
    int category;
    int reference;
    /// NaN where the data cannot tell: the predictor copies others, or parts the classes completely.
    double ratio;
    Interval interval;
    double p;
};

/// From an unpenalised logistic regression of `positive` on all rows, with missing values imputed by the mode.
/// Intervals are Wald's, and allow for clustering where people have several rows.
std::vector<OddsRatio> oddsRatios(const Dataset& data, int positive, const Progress& progress = {});

} // namespace nico
