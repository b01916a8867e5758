#pragma once

#include "core/base/json.h"
#include "core/numeric/evaluate/survival.h"
#include "core/study/data/baseline.h"
#include "core/study/trials/participants.h"

namespace nico {

struct TrialArm {
    QString name;
    int people = 0;
    int abstinent = 0;
    int lost = 0;
    /// Of those with a time and an event.
    SurvivalCurve curve;

    /// Whom the abstinent are a share of.
    [[nodiscard]] int counted(bool lostAreSmoking) const { return lostAreSmoking ? people : people - lost; }
};

/// One arm against the control. Ratios above 1 mean more abstinence, or more events.
struct ArmEffects {
    Effect riskRatio;
    Effect riskDifference;
    Effect oddsRatio;
    Effect hazardRatio;
    /// Of the hazard ratio's staying the same over time.
    double proportionalHazardsP = missingValue;

    /// One over the risk difference and over its limits, so negative for harm. Where those limits lie either side of
    /// zero, the interval runs from `low` through infinity to `high`.
    [[nodiscard]] Effect numberNeededToTreat() const;
};

struct ArmComparison {
    QString arm;
    ArmEffects crude;
    std::optional<ArmEffects> adjusted;
    /// The main effects of abstinence with the lost counted the other way, if any were lost.
    std::optional<ArmEffects> otherwiseLost;
    double fisherP = missingValue;
    double logRankP = missingValue;

    [[nodiscard]] const ArmEffects& main() const { return adjusted ? *adjusted : crude; }
};

struct TrialResult {
    TrialPlan plan;
    QString sourceName;
    bool simulated = false;
    QStringList steps;
    int inData = 0;
    int withoutArm = 0;
    /// The control first.
    std::vector<TrialArm> arms;
    /// One for each arm after it.
    std::vector<ArmComparison> comparisons;
    BaselineTable baseline;
    QStringList notes;

    [[nodiscard]] bool hasOutcome() const { return !plan.outcome.isEmpty(); }
    [[nodiscard]] bool hasTimes() const { return !plan.time.isEmpty(); }
    [[nodiscard]] int allocated() const { return std::accumulate(baseline.people.begin(), baseline.people.end(), 0); }
    /// An arm's name as the user should read it: a code comes with its column.
    [[nodiscard]] QString shown(const QString& arm) const;
    [[nodiscard]] Json toJson() const;
};

/// By intention to treat. `loaded` is the data before its steps.
TrialResult analyseTrial(const Source& loaded, const QStringList& steps, const TrialPlan& plan,
                         const Progress& progress = {});

} // namespace nico
