#pragma once

#include "core/records/estimates/outlook_cases.h"
#include "core/records/estimates/outlook_model.h"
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
    Id intake = 0;
    int part = allRowsPart;

    [[nodiscard]] bool fromHeldOutFold() const { return part != allRowsPart; }
};

/// From the latest intake: the chance of quitting, or with COPD the chance of still smoking. Empty without an intake,
/// and for the COPD model without COPD.
std::optional<Outlook> outlookBy(OutlookModel& model, const PatientRecord& record);

/// Adds the typical probability and the factors to an outlook that is not withheld.
void explainOutlook(Outlook& outlook, OutlookModel& model, const PatientRecord& record);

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

TrackRecord trackRecordOf(OutlookModel& model, const std::vector<OutlookCase>& cases, const Progress& progress = {});

/// Evaluates a logistic regression on the questions that most of the clinic's intakes answer, for `fitForClinic`.
/// Throws while there are too few outcomes.
StudyResult studyReplacement(const Source& intakes, const Preset& preset, const Progress& progress = {});

} // namespace nico
