#pragma once

#include "core/clinic/models/outlook_model.h"
#include "core/study/models/factor.h"

namespace nico {

struct Outlook {
    ModelCard card;
    bool isStarter;
    QString passedOver;
    /// Why there is no estimate; empty if there is one.
    QString withheld;
    double probability = missingValue;
    /// The probability less all the factors.
    double typical = missingValue;
    /// The largest first.
    std::vector<Factor> factors;
    QStringList clamped;
    bool fromHeldOutFold = false;
};

/// From the latest intake: the chance of quitting, and with COPD the chance of still smoking. Each is stored with
/// its model. Empty without an intake.
std::vector<Outlook> outlooksOf(Clinic& clinic, Id patient);

/// How the model in use has done on the clinic's own outcomes. Nobody is scored by a model that learned from them.
struct TrackRecord {
    ModelCard card;
    bool isStarter;
    QString passedOver;
    int attempts = 0;
    int happened = 0;
    double meanEstimate = missingValue;
    /// Missing until `peoplePerLevel` have had each outcome.
    double auc = missingValue;
    Interval aucInterval{missingValue, missingValue};
};

TrackRecord trackRecordOf(Clinic& clinic, const Preset& preset, const Progress& progress = {});

/// Evaluates a logistic regression on the questions that most of the clinic's intakes answer, for `putToUse`.
/// Throws while there are too few outcomes.
StudyResult studyReplacement(Clinic& clinic, const Preset& preset, const Progress& progress = {});

} // namespace nico
