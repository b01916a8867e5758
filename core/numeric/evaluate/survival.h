#pragma once

#include "core/numeric/evaluate/regression.h"
#include "core/numeric/evaluate/statistics.h"

namespace nico {

/// How long someone was followed, and whether that ended with the event or was censored.
struct FollowedTime {
    double time;
    bool hadEvent;
};
using FollowedTimes = std::vector<FollowedTime>;

/// Kaplan and Meier's estimate, with Greenwood's 95% band on the log-log scale.
struct SurvivalCurve {
    struct Step {
        double time;
        int atRisk;
        int events;
        int censored;
        double survival;
        double low;
        double high;
    };
    /// One for each distinct time.
    std::vector<Step> steps;

    explicit SurvivalCurve(FollowedTimes times = {});

    [[nodiscard]] int atRisk(double time) const;
    [[nodiscard]] int events() const;
    /// The first times at which the curve and its band are at or below a half; missing where they never are.
    [[nodiscard]] Effect median() const;
};

TestResult logRankTest(const FollowedTimes& first, const FollowedTimes& second);

struct CoxFit {
    std::vector<TermEffect> hazardRatios;
    /// For each term, Grambsch and Therneau's score test that its ratio drifts with time on the Kaplan-Meier scale.
    std::vector<TestResult> drifts;
};

/// Cox's proportional hazards on all features, with Efron's handling of ties. Each row is one person.
CoxFit fitCox(const Dataset& data, const FollowedTimes& times, const std::vector<Coding>& codings = {},
              const Progress& progress = {});

} // namespace nico
