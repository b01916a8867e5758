#pragma once

#include "core/study/models/model_card.h"

namespace nico {

struct SavedModel {
    ModelCard card;
    Pipeline pipeline;
};

/// A model that holds a clinic's rows stays in that clinic.
bool mayLeaveSource(const Cohort& cohort, const Learner& learner);

/// Refits on all rows, calibrates to their prevalence and writes the file. Throws if the model may not leave.
void saveModel(const QString& path, const StudyResult& result, const Evaluation& evaluation,
               const Progress& progress = {}, const std::map<QString, QString>& about = {});

/// Throws for a damaged file, and for one from a newer version.
SavedModel loadModel(const QString& path);

struct TablePredictions {
    /// A row for each row of the table; NaN where the model gives no answer.
    Matrix probabilities;
    QStringList notes;
};

/// The table after the steps that recoded the model's training data.
Table recodedFor(const SavedModel& model, Table table);

/// Scores the model, as it is, on another table. Of `roles` it reads the outcome, the group and the session.
StudyResult validateModel(const SavedModel& model, const Source& source, Roles roles, double threshold = 0.5,
                          const Progress& progress = {});

/// `table` comes from `recodedFor`. `group` and `session` name the table's columns if they differ from those in
/// training.
TablePredictions predictTable(const SavedModel& model, const Table& table, QString group = {}, QString session = {});

} // namespace nico
