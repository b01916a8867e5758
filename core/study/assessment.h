#pragma once

#include "core/clinic/alerts.h"
#include "core/clinic/ftnd.h"
#include "core/store/models.h"
#include "core/study/model_card.h"

#include "core/store/waves.h"

namespace nico {

struct Estimate {
    LevelProbabilities probabilities;
    ModelCard card;
    /// The patient was among the training people, so this comes from the fold that left them out.
    bool fromHeldOutFold;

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
    SessionWave wave;
};

/// Makes and stores the estimate, if the model in use has not graded the session yet and may.
Assessment assessSession(Clinic& clinic, Id session);

} // namespace nico
