#pragma once

#include "core/study/models/model_card.h"
#include "core/study/models/row_sketch.h"

namespace nico {

struct SavedModel {
    ModelCard card;
    Pipeline pipeline;
    /// None for a model of a clinic's patients, since they would let a file's holder test who was among them.
    std::vector<RowSketch> trainingRows;
};

/// A model that holds a clinic's rows stays in that clinic.
bool mayLeaveSource(const Cohort& cohort, const Learner& learner);

/// Refits on all rows, calibrates to their prevalence, moves the threshold to match, and writes the file. Throws if the
/// model may not leave.
void saveModel(const QString& path, const StudyResult& result, const Evaluation& evaluation,
               const Progress& progress = {}, const std::map<QString, QString>& about = {});

/// Throws for a damaged file, and for one from a newer version.
SavedModel loadModel(const QString& path);

} // namespace nico
