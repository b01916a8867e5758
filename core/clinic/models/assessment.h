#pragma once

#include "core/records/patients/ftnd.h"
#include "core/records/sessions/alerts.h"
#include "core/store/rows/models.h"
#include "core/study/models/factor.h"
#include "core/study/models/model_card.h"

namespace nico {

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

/// Makes and stores the estimate, if the model in use has not graded the session yet and may.
Assessment assessSession(Clinic& clinic, Id session);

/// How the mean of each input, against the training people's median, moves the probability of the estimated level.
/// Empty without an estimate, or if the model's card has no medians.
std::vector<Factor> explainEstimate(Clinic& clinic, const Assessment& assessment);

} // namespace nico
