#pragma once

#include "core/store/rows/models.h"
#include "core/study/models/model_file.h"
#include "core/study/severity/inputs.h"

namespace nico {

struct ClinicModel {
    Id id;
    QDateTime added;
    bool inUse;
    ModelCard card;
};

/// Newest first.
std::vector<ClinicModel> clinicModels(Clinic& clinic, const QString& study = u"severity"_s);

Pipeline storedPipeline(Clinic& clinic, Id model, int part);
QByteArray packed(const Pipeline& pipeline);

/// Runs a study whose models may be put to use in this clinic. The clinic remembers which models have been tried on
/// the same people, so that running again until one passes does not make it qualify.
StudyResult runStudyFor(Clinic& clinic, std::shared_ptr<const Cohort> cohort, StudyPlan plan,
                        const Progress& progress = {});

/// The inputs that most of the clinic's latest sessions have; all of them while it has no sessions.
std::vector<Input> clinicInputs(Clinic& clinic);

/// Why this clinic may not use the model on patients; empty if it may.
QString obstacleToUse(Clinic& clinic, const ModelCard& card);

/// Throws if there is an obstacle.
void requireUsable(Clinic& clinic, const ModelCard& card);

/// Both make it the clinic's model for its study, with its evidence, in place of the one before.
Id putToUse(Clinic& clinic, const StudyResult& result, const Evaluation& evaluation, const Progress& progress = {});
Id importModel(Clinic& clinic, const SavedModel& model);

} // namespace nico
