#pragma once

#include "core/records/estimates/assessment.h"
#include "core/store/store.h"

namespace nico {

/// Stores it as in use.
Id insertModel(Store& store, const FittedModel& model);
/// It stays on file for its estimates.
void markRetired(Store& store, Id model);
/// The id of a model that came with the program, which is stored on first use so that its estimates can name it.
Id putStarterModel(Store& store, const FittedModel& model);
/// Deletes all that the model has learned, and leaves its card.
void deleteLearnedParts(Store& store, Id model);

/// Newest first.
std::vector<ClinicModel> selectModels(Store& store, const QString& study);
std::optional<ClinicModel> selectModelInUse(Store& store, const QString& study);
std::vector<Id> selectModelsTrainedOn(Store& store, Id patient);
/// For scoring that patient, or with 0 anyone. It reads the store as long as it exists.
ModelParts selectModelParts(Store& store, Id model, Id patient);

/// Notes that these models were tried on this cohort, and returns how many different tries there have been on any.
int putTrials(Store& store, const QByteArray& cohort, const QByteArrayList& trials);

/// Of that patient's sessions, or with 0 of all.
StoredEstimates selectEstimates(Store& store, Id model, Id patient);
/// Both keep the same estimate once.
void putEstimate(Store& store, const Session& session, const Estimate& estimate);
void putOutlook(Store& store, Id intake, Id model, int part, double probability);

} // namespace nico
