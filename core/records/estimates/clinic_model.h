#pragma once

#include "core/records/service/settings.h"
#include "core/study/models/model_file.h"

#include <QDateTime>

#include <set>

namespace nico {

/// The part of a model that was fitted on all rows; the others have the number of the fold that they left out.
inline constexpr int allRowsPart = -1;

struct ClinicModel {
    Id id = 0;
    QDateTime added;
    bool inUse = false;
    ModelCard card;
};

/// One of the clinic's own cases that a model learned from.
struct ModelMember {
    /// Of an outlook model, the quit attempt.
    Id session = 0;
    Id patient = 0;
    int fold = 0;
};

/// A model that is ready to be stored.
struct FittedModel {
    ModelCard card;
    std::map<int, QByteArray> parts;
    std::vector<ModelMember> members;
};

QByteArray packed(const Pipeline& pipeline);

/// A model's parts, each unpacked when it is first needed, and who may be scored by which.
class ModelParts {
public:
    ModelParts(std::function<QByteArray(int part)> readPart, const std::vector<ModelMember>& members);

    /// The part that saw neither this session nor this patient; none if no part is free of both.
    [[nodiscard]] std::optional<int> unseenBy(Id session, Id patient) const;
    const Pipeline& pipeline(int part);

private:
    std::function<QByteArray(int)> m_readPart;
    std::map<Id, int> m_foldOfSession;
    std::map<Id, std::set<int>> m_foldsOfPatient;
    std::map<int, Pipeline> m_unpacked;
};

/// Why this clinic may not use the model on patients; empty if it may.
QString obstacleToUse(const ClinicInfo& clinic, const ModelCard& card);
/// Throws if there is one.
void refuseModel(const QString& obstacle);

/// Both throw for a model that this user may not put to use in this clinic.
FittedModel fitForClinic(const ClinicInfo& clinic, const StudyResult& result, const Evaluation& evaluation,
                         const Progress& progress = {});
FittedModel importForClinic(const ClinicInfo& clinic, const SavedModel& model);

} // namespace nico
