#pragma once

#include "core/table/table.h"
#include "core/table/tokenizer.h"

namespace nico {

struct ConditionResult {
    /// For each row 1, 0, or NaN where a missing value leaves it unknown.
    std::vector<double> rows;
    /// The columns that it read.
    QStringList columns;
};

/// Comparisons (= != < <= > >=), `in (a, b)` and `is missing`, joined by and, or, not and brackets.
ConditionResult evaluateCondition(Tokenizer& tokens, const Table& table);

/// What the column stores for a value as someone would type it: a number, a date, a label or a label's code.
/// Empty for a label that the column does not have.
std::optional<double> storedValue(const Column& column, const QString& typed);

/// Throws an error that lists the labels.
[[noreturn]] void failNoSuchLabel(const Column& column, const QString& typed);

} // namespace nico
