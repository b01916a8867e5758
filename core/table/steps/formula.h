#pragma once

#include "core/table/steps/condition.h"

namespace nico {

/// Arithmetic on numbers and on columns of numbers or dates, which count in days: + - * / ^, brackets, and log, exp,
/// sqrt, abs and round. A row's result is missing if a value that it needs is, or if it is not a finite number.
ConditionResult evaluateFormula(const QString& formula, const Table& table);

} // namespace nico
