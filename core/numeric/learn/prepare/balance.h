#pragma once

#include "core/base/names.h"
#include "core/base/progress.h"
#include "core/numeric/learn/dataset.h"
#include "core/numeric/seed.h"

namespace nico {

enum class Balance { None, Smote, Adasyn, Weights };
template <>
inline constexpr auto namesOf<Balance> = nameList("none", "smote", "adasyn", "weights");

constexpr bool addsRows(Balance balance)
{
    return balance == Balance::Smote || balance == Balance::Adasyn;
}

/// Evens out the classes. SMOTE and ADASYN append rows, each between a row and one of its five nearest of the same
/// class, until every class is as large as the largest. ADASYN starts more of them from rows among other classes.
void applyBalance(TrainingSet& training, Balance balance, Seed seed, const Progress& progress);

} // namespace nico
