#include "core/numeric/forecast/goals.h"

#include "core/base/sequence.h"

#include <cmath>

namespace nico {
namespace {

constexpr double fastestRate = 0.4, slowestRate = 0.97;
constexpr int minDaysToJudge = 3;

double clampedRate(double rate)
{
    return std::clamp(rate, fastestRate, slowestRate);
}

/// The daily means of seven days of the history.
struct PastWeek {
    int days = 0;
    double goal = 0;
    double smoked = 0;

    [[nodiscard]] bool canBeJudged() const { return days >= minDaysToJudge; }
    [[nodiscard]] bool wasMet() const { return canBeJudged() && smoked <= goal + 1e-9; }
};

PastWeek weekEnding(int lastDay, const std::vector<GoalOutcome>& history)
{
    PastWeek week;
    for (const GoalOutcome& outcome : history) {
        if (outcome.day > lastDay || outcome.day <= lastDay - 7)
            continue;
        ++week.days;
        week.goal += (outcome.goal - week.goal) / week.days;
        week.smoked += (outcome.smoked - week.smoked) / week.days;
    }
    return week;
}

/// A lower daily goal, which falls by at least two cigarettes a week and is zero once it would be under one a day.
double lowered(double daily, double rate)
{
    const double next = std::min(rate * daily, daily - 2.0 / 7);
    return next < 1 ? 0 : next;
}

/// Hands out `total` one cigarette at a time, always to the day that is furthest below its share.
std::vector<int> apportion(int total, const std::vector<double>& weights)
{
    const double sum = std::max(std::accumulate(weights.begin(), weights.end(), 0.0), 1e-9);
    std::vector<int> goals(weights.size());
    const auto days = indices(sizeOf(weights));
    for (int given = 0; given < total; ++given)
        ++goals[std::ranges::max(days, {}, [&](int d) { return total * weights[d] / sum - goals[d]; })];
    return goals;
}

} // namespace

RatePosterior estimateRate(const std::vector<GoalOutcome>& history)
{
    constexpr double processSd = 0.015, minExpected = 1;
    RatePosterior posterior;
    for (const GoalOutcome& outcome : history) {
        if (outcome.expected < minExpected)
            continue;
        const double variance = posterior.sd * posterior.sd + processSd * processSd;
        const double noise = std::pow(std::max(outcome.sd, 0.5) / outcome.expected, 2);
        const double observed = std::min(outcome.smoked / outcome.expected, 2.0), gain = variance / (variance + noise);
        posterior.mean += gain * (observed - posterior.mean);
        posterior.sd = std::sqrt(variance * noise / (variance + noise));
    }
    return posterior;
}

WeekGoals nextGoals(const CutDown& plan, const std::vector<DayForecast>& week, const std::vector<GoalOutcome>& history)
{
    WeekGoals result;
    for (const DayForecast& day : week)
        result.expected.push_back(std::max(day.mean, 1e-3));
    const double forecastLevel = std::accumulate(result.expected.begin(), result.expected.end(), 0.0) / sizeOf(week);
    const int lastDay = history.empty() ? 0 : history.back().day;
    const PastWeek last = weekEnding(lastDay, history);
    // Only days since the last goals were set can earn another step down.
    const bool isFresh = last.canBeJudged() && lastDay >= week.front().day - 7;

    // The forecast trails a deliberate cut, or runs ahead of it, so a week that was lived sets the level.
    const double level = isFresh ? last.smoked : std::min<double>(forecastLevel, plan.startLevel);
    // The paper draws the rate at random. Here it leans to the hard side of the posterior after two weeks that were
    // met, to find out if the patient can go faster, and to the easy side after a miss.
    const RatePosterior posterior = estimateRate(history);
    const bool wasMet = isFresh && last.wasMet(), wasMissed = isFresh && !last.wasMet();
    double z = 0;
    if (wasMissed)
        z = 1;
    else if (wasMet && weekEnding(lastDay - 7, history).wasMet())
        z = -1;
    result.rate = plan.fixedShare.value_or(clampedRate(posterior.mean + z * posterior.sd));
    double daily = lowered(level, result.rate);
    if (wasMissed) {
        const double halfway = (last.goal + last.smoked) / 2,
                     ceiling = std::max(last.goal, slowestRate * forecastLevel);
        daily = std::clamp(std::max(daily, halfway), last.goal, ceiling);
    } else if (!isFresh && last.days > 0) {
        daily = std::max(daily, last.goal);
    }
    const double total = daily * sizeOf(week);
    result.goals = apportion(static_cast<int>(wasMet ? std::floor(total + 1e-9) : std::round(total)), result.expected);
    for (double& expected : result.expected)
        expected *= level / forecastLevel;
    for (int& goal : result.goals)
        goal = std::min(goal, plan.startLevel);
    return result;
}

RateRange expectedRates(const CutDown& plan, const std::vector<GoalOutcome>& history)
{
    constexpr double z80 = 1.28;
    const RatePosterior posterior = estimateRate(history);
    const double floor = plan.fixedShare.value_or(fastestRate);
    const auto at = [&](double z) { return std::max(clampedRate(posterior.mean + z * posterior.sd), floor); };
    return {at(-z80), plan.fixedShare && history.empty() ? floor : at(0), at(z80)};
}

int weeksToZero(double dailyGoal, double rate)
{
    int weeks = 0;
    for (; dailyGoal > 0; ++weeks)
        dailyGoal = lowered(dailyGoal, rate);
    return weeks;
}

} // namespace nico
