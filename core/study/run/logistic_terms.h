#pragma once

#include "core/numeric/evaluate/regression.h"
#include "core/study/run/study.h"

namespace nico {

/// For each feature. By default a category is compared with its first value, and a number counts in the largest power
/// of ten that is no more than a fifth of its SD, and at least in ones. `chosen` is as `StudyPlan::codings`.
std::vector<Coding> codingsOf(const Dataset& data, const QStringList& chosen);

/// Those of `chosen` that these data have the predictor and the category for.
QStringList codingsThatFit(const Dataset& data, QStringList chosen);

/// "age", "income, per 1000", or "sex: male against female".
QString labelOf(const Term& term, const Dataset& data);

/// The log-odds of the positive class: the intercept, plus each coefficient times its term.
struct Equation {
    Combination model;
    double intercept;
    std::vector<double> coefficients;
};

/// Of a logistic evaluation that is refitted on all rows.
Equation equationOf(const StudyResult& result, const Evaluation& logistic, const std::vector<TermEffect>& terms,
                    const Progress& progress);

} // namespace nico
