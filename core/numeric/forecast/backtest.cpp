#include "core/numeric/forecast/backtest.h"

#include "core/numeric/parallel.h"

#include <chrono>

namespace nico {
namespace {

struct Trial {
    int person;
    CountSeries past;
    CountSeries tested;
};

std::vector<Trial> trialsOf(const std::vector<CountSeries>& diaries, const BacktestPlan& plan)
{
    std::vector<Trial> trials;
    for (int person = 0; person < sizeOf(diaries); ++person) {
        const CountSeries& diary = diaries[person];
        for (int origin = 0; origin < plan.origins && !diary.empty(); ++origin) {
            const int end =
                (plan.trainingDays ? diary.front().day + *plan.trainingDays + plan.holdout - 1 : diary.back().day);
            const auto after = [&](int day) {
                return std::ranges::upper_bound(diary, day - 7 * origin, {}, &DayCount::day);
            };
            Trial trial{person, {diary.begin(), after(end - plan.holdout)}, {after(end - plan.holdout), after(end)}};
            std::erase_if(trial.tested, [](const DayCount& entry) { return entry.recalled; });
            if (end <= diary.back().day && sizeOf(trial.past) >= fewestTrainingEntries && !trial.tested.empty())
                trials.push_back(std::move(trial));
        }
    }
    return trials;
}

MethodScore scoreMethod(ForecastMethod method, const std::vector<Trial>& trials, const Progress& progress)
{
    const auto started = std::chrono::steady_clock::now();
    std::vector<std::vector<DayForecast>> forecasts(trials.size());
    const auto run = [&](int i) {
        std::vector<int> days(trials[i].tested.size());
        std::ranges::transform(trials[i].tested, days.begin(), &DayCount::day);
        forecasts[i] = forecastDays(method, trials[i].past, days);
    };
    parallelFor(sizeOf(trials), run, progress);

    std::vector<double> errors, standardised, covered, intervals;
    std::vector<int> people;
    for (int i = 0; i < sizeOf(trials); ++i) {
        double error = 0;
        for (int d = 0; d < sizeOf(forecasts[i]); ++d) {
            const DayForecast& day = forecasts[i][d];
            const double count = trials[i].tested[d].count, miss = std::max({day.low - count, count - day.high, 0.0});
            error += std::abs(day.forecast - count) / sizeOf(forecasts[i]);
            covered.push_back(miss == 0);
            intervals.push_back(day.high - day.low + 40 * miss);
        }
        const double sd = summarise(countsOf(trials[i].past)).sd;
        errors.push_back(error);
        standardised.push_back(sd > 0 ? error / sd : missingValue);
        people.push_back(trials[i].person);
    }
    MethodScore score{method, {}, {}, summarise(covered).mean, summarise(intervals).mean};
    for (const auto& own : groupsOf(people)) {
        score.errors.push_back(summarise(pick(errors, own)).mean);
        score.standardisedErrors.push_back(summarise(pick(standardised, own)).mean);
    }
    score.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return score;
}

} // namespace

std::vector<MethodScore> backtest(const std::vector<CountSeries>& diaries, const BacktestPlan& plan,
                                  const Progress& progress)
{
    const auto trials = trialsOf(diaries, plan);
    if (trials.empty())
        throw Error(ErrorKind::BadInput,
                    "No diary is long enough: each needs 10 entries before the days that are held out, "
                    "and must reach the end of those days.");
    const MethodScore baseline = scoreMethod(ForecastMethod::TrainingMean, trials, progress.quiet());
    std::vector<MethodScore> scores;
    for (const ForecastMethod method : plan.methods) {
        const double done = 1.0 * sizeOf(scores) / sizeOf(plan.methods);
        MethodScore& score =
            scores.emplace_back(scoreMethod(method, trials, progress.part(done, done + 1.0 / sizeOf(plan.methods))));
        std::vector<double> differences = score.standardisedErrors;
        std::ranges::transform(differences, baseline.standardisedErrors, differences.begin(), std::minus());
        score.againstMean = pairedTTest(differences);
    }
    return scores;
}

} // namespace nico
