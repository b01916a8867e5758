#pragma once

#include "core/study/data/person_columns.h"
#include "core/study/data/preset.h"
#include "core/table/table.h"

namespace nico {

/// What each column is for in a study. What is left empty gets its default.
struct Roles {
    QString target;
    QString positive;
    /// The column that tells people apart.
    QString group;
    QString session;
    QStringList features;
    QStringList drop;
    /// Whether a missing predictor is imputed, or its row left out. By default as the preset has it.
    std::optional<bool> imputes;
    /// The user vouches for predictors that seem to give the outcome away, and for rows that seem to repeat people.
    bool allowLeaks = false;

    [[nodiscard]] Json toJson() const;
    static Roles fromJson(const Json& json);
};

/// Fills in group, session and features, spelling each as the table does, and adds what it chose to `notes`.
/// The severity study takes the vital signs that most rows have; otherwise all the `defaultPredictors`.
Roles resolveRoles(const Table& table, const Preset& preset, Roles roles, QStringList& notes);

} // namespace nico
