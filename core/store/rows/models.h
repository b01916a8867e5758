#pragma once

#include "core/store/clinic.h"

namespace nico {

/// The part of a stored model that was fitted on all rows; the others have the number of the fold they left out.
inline constexpr int allRowsPart = -1;

struct ModelMember {
    /// Of an outlook model, the quit attempt.
    Id session;
    Id patient;
    int fold;
};

struct StoredModel {
    Id id = 0;
    QDateTime added;
    bool inUse = false;
    /// JSON that describes it.
    QByteArray card;
};

/// Stores a model for a study, and puts it to use in place of the one before, which stays for its estimates.
Id addModel(Clinic& clinic, const QString& study, const QByteArray& card, const std::map<int, QByteArray>& parts,
            const std::vector<ModelMember>& members);
void retireModel(Clinic& clinic, Id model);
/// The id of a model that came with the program, which is stored on first use so that its estimates can name it.
Id keepShippedModel(Clinic& clinic, const QByteArray& card, const QByteArray& pipeline);
/// Deletes all that was learned by the models that trained on the patient, and leaves their cards. Returns how many.
int dropModelsTrainedOn(Clinic& clinic, Id patient);
/// Newest first.
std::vector<StoredModel> modelsFor(Clinic& clinic, const QString& study);
QByteArray modelPart(Clinic& clinic, Id model, int part);
/// The part that saw neither this session nor this patient; none if no part is free of both.
std::optional<int> partUnseenBy(Clinic& clinic, Id model, Id session, Id patient);

/// Notes that these models were tried on these people, and returns how many different ones have been so far.
int countTrials(Clinic& clinic, const QByteArray& people, const QByteArrayList& trials);

/// A probability for each level that the model knows.
using LevelProbabilities = PerValue<Level, std::optional<double>>;

struct EstimateKey {
    Id session;
    int sessionRevision;
    Id model;
};
void addEstimate(Clinic& clinic, EstimateKey key, int part, const LevelProbabilities& probabilities);
std::optional<LevelProbabilities> storedEstimate(Clinic& clinic, EstimateKey key);

} // namespace nico
