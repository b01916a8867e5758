#pragma once

#include "core/learn/balance.h"
#include "core/learn/learner.h"

#include <QStringList>

namespace nico {

/// One paper's study, as a set of choices for the one runner.
struct Preset {
    QString id;
    QString title;
    QString paper;
    /// Its classes are dependence levels and its predictors vital signs, so that a model can qualify for patients.
    bool gradesDependence = false;
    /// Otherwise rows with a missing predictor are left out.
    bool imputes = false;
    std::vector<std::string> models;
    std::vector<Balance> balances;
    std::vector<bool> pca;
    /// Where the paper's settings differ from a learner's own.
    std::map<std::string, Settings> settings;
};

const std::vector<Preset>& knownPresets();
/// Throws for an unknown id.
const Preset& presetNamed(const QString& id);

} // namespace nico
