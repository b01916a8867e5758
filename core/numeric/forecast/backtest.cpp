#include "core/numeric/forecast/backtest.h"

#include "core/numeric/parallel.h"

#include <chrono>

namespace nico {
namespace {

MethodScore scoreMethod(ForecastMethod method, const std::vector<BacktestSplit>& splits, const Progress& progress)
{
    const auto started = std::chrono::steady_clock::now();
    std::vector<std::vector<DayForecast>> forecasts(splits.size());
    const auto run = [&](int i) {
        std::vector<int> days(splits[i].test.size());
        std::ranges::transform(splits[i].test, days.begin(), &DayCount::day);
        forecasts[i] = forecastDays(method, splits[i].train, days);
    };
    parallelFor(sizeOf(splits), run, progress);

    // 2 / alpha, for a 95% band.
    constexpr double missPenalty = 40;
    std::vector<double> errors, standardised, covered, intervalScores;
    std::vector<int> people;
    for (int i = 0; i < sizeOf(splits); ++i) {
        double error = 0;
        for (int d = 0; d < sizeOf(forecasts[i]); ++d) {
            const DayForecast& day = forecasts[i][d];
            const double count = splits[i].test[d].count, miss = std::max({day.low - count, count - day.high, 0.0});
            error += std::abs(day.forecast - count) / sizeOf(forecasts[i]);
            covered.push_back(miss == 0);
            intervalScores.push_back(day.high - day.low + missPenalty * miss);
        }
        const double sd = summarise(countsOf(splits[i].train)).sd;
        errors.push_back(error);
        standardised.push_back(sd > 0 ? error / sd : missingValue);
        people.push_back(splits[i].person);
    }
    MethodScore score{
        .method = method, .coverage = summarise(covered).mean, .intervalScore = summarise(intervalScores).mean};
    for (const auto& ofPerson : groupsOf(people)) {
        score.errors.push_back(summarise(pick(errors, ofPerson)).mean);
        score.standardisedErrors.push_back(summarise(pick(standardised, ofPerson)).mean);
    }
    score.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - started).count();
    return score;
}

} // namespace

std::vector<BacktestSplit> rollingOriginSplits(const std::vector<CountSeries>& diaries, const BacktestPlan& plan)
{
    std::vector<BacktestSplit> splits;
    for (int person = 0; person < sizeOf(diaries); ++person) {
        const CountSeries& diary = diaries[person];
        for (int origin = 0; origin < plan.origins && !diary.empty(); ++origin) {
            const int end =
                plan.trainingDays ? diary.front().day + *plan.trainingDays + plan.holdout - 1 : diary.back().day;
            const auto after = [&](int day) {
                return std::ranges::upper_bound(diary, day - 7 * origin, {}, &DayCount::day);
            };
            const auto cut = after(end - plan.holdout);
            BacktestSplit split{.person = person, .train = {diary.begin(), cut}, .test = {cut, after(end)}};
            std::erase_if(split.test, [](const DayCount& entry) { return entry.recalled; });
            if (end <= diary.back().day && sizeOf(split.train) >= minTrainingEntries && !split.test.empty())
                splits.push_back(std::move(split));
        }
    }
    return splits;
}

std::vector<MethodScore> backtest(const std::vector<CountSeries>& diaries, const BacktestPlan& plan,
                                  const Progress& progress)
{
    const auto splits = rollingOriginSplits(diaries, plan);
    if (splits.empty())
        throw Error(ErrorKind::BadInput,
                    "No diary is long enough: each needs 10 entries before the days that are held out, "
                    "and must reach the end of those days.");
    const MethodScore baseline = scoreMethod(ForecastMethod::TrainingMean, splits, progress.quiet());
    std::vector<MethodScore> scores;
    for (const ForecastMethod method : plan.methods) {
        const double done = 1.0 * sizeOf(scores) / sizeOf(plan.methods);
        MethodScore& score =
            scores.emplace_back(scoreMethod(method, splits, progress.part(done, done + 1.0 / sizeOf(plan.methods))));
        std::vector<double> differences = score.standardisedErrors;
        std::ranges::transform(differences, baseline.standardisedErrors, differences.begin(), std::minus());
        score.againstMean = pairedTTest(differences);
    }
    return scores;
}

} // namespace nico
