#pragma once

#include "core/records/care/patient_record.h"
#include "core/records/estimates/clinic_model.h"
#include "core/study/models/factor.h"

namespace nico {

/// A probability for each level that the model knows.
using LevelProbabilities = PerValue<Level, std::optional<double>>;

struct Estimate {
    LevelProbabilities probabilities;
    ModelCard card;
    Id model;
    int part;

    /// The patient was among the training people, so this comes from the fold that left them out.
    [[nodiscard]] bool fromHeldOutFold() const { return part != allRowsPart; }

    [[nodiscard]] Level level() const { return static_cast<Level>(argMax(probabilities)); }
};

/// All that is known about one session. The screen, the report and the command line show this.
struct Assessment {
    Session session;
    Patient patient;
    std::vector<Alert> alerts;
    Banding banding;
    std::optional<Ftnd> ftnd;
    /// From that FTND, or from not smoking.
    std::optional<Level> knownLevel;
    std::optional<Estimate> estimate;
    /// Otherwise, why there is none.
    QString noEstimate;
    bool clinicHasModel = false;
};

/// The estimates that a model has made, by session and by the session's revision.
using StoredEstimates = std::map<std::pair<Id, int>, LevelProbabilities>;

/// The severity model that a clinic uses.
struct SeverityModel {
    ClinicModel model;
    ModelParts parts;
    StoredEstimates stored;
};

/// `model` is null if the clinic has none. An estimate that is not stored is worked out.
Assessment assess(const PatientRecord& record, const Session& session, const ClinicInfo& clinic, SeverityModel* model);

/// How the mean of each input, against the training people's median, moves the probability of the estimated level.
/// Empty without an estimate, or if the model's card has no medians.
std::vector<Factor> explainEstimate(const Assessment& assessment, ModelParts& parts);

} // namespace nico
