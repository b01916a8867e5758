#pragma once

#include "core/table/import/import_kind.h"

namespace nico {

std::vector<ImportField> diaryFields();
std::vector<ImportSetting> diarySettings();

/// The day that a column of a wide diary stands for.
struct DayHeading {
    enum class Kind { Number, Date, Weekday };

    Kind kind;
    /// The day's number, or from 1 for Monday. Dates are read together, since they share their order.
    int number = 0;
    /// The words around a number.
    QString stem;

    static std::optional<DayHeading> of(const QString& heading);
};

} // namespace nico
