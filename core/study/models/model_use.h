#pragma once

// A saved model on another table.
#include "core/study/models/model_file.h"
#include "core/study/run/setup.h"

namespace nico {

/// The table after the steps that recoded the model's training data.
Table recodedFor(const SavedModel& model, Table table);

struct TablePredictions {
    /// A row for each row of the table; NaN where the model gives no answer.
    Matrix probabilities;
    QStringList notes;
};

/// `table` comes from `recodedFor`. `group` and `session` name the table's columns if they differ from those in
/// training. Throws for a column that is blank, or plainly in other units or codes than the model learned.
TablePredictions predictTable(const SavedModel& model, const Table& table, QString group = {}, QString session = {});

/// Scores the model as it is, by default at its own threshold. Of `setup` it reads the outcome, the group, the session
/// and the subgroups. Throws if the table holds people whom the model learned from.
StudyRun validateModel(const SavedModel& model, const Source& source, const StudySetup& setup,
                       std::optional<double> threshold = {}, const Progress& progress = {});

} // namespace nico
