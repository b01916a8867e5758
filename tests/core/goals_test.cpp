#include "core/base/sequence.h"
#include "core/numeric/forecast/goals.h"
#include "core/numeric/forecast/methods.h"
#include "core/numeric/forecast/simulated_smoker.h"
#include "core/numeric/summary.h"
#include "tests/support/suite.h"

namespace nico::test {

class GoalsTest : public QObject {
    Q_OBJECT

    static std::vector<DayForecast> weekOf(int first, const std::vector<double>& means)
    {
        std::vector<DayForecast> week(means.size());
        std::ranges::transform(means, week.begin(), [&](double mean) { return normalForecast(first++, mean, 2); });
        return week;
    }
    static int totalOf(const WeekGoals& week) { return std::accumulate(week.goals.begin(), week.goals.end(), 0); }

    struct Course {
        double missedShare;
        double weeksToZero;
    };

    /// SIMULATED patients who aim a little under each week's goals, but cannot keep less than `ability` of their level
    /// from one week to the next. They are followed for 20 weeks at most.
    static Course simulate(std::optional<double> fixedShare, double ability)
    {
        constexpr int people = 24, weeksFollowed = 20;
        std::vector<double> missed, weeks;
        for (int person = 0; person < people; ++person) {
            const double start = 12 + person % 18;
            SimulatedSmoker smoker(start, 500 + person);
            CountSeries diary;
            for (int day = 0; day < 14; ++day)
                diary.push_back({day, 1.0 * smoker.smoke(day)});
            std::vector<GoalOutcome> history;
            int week = 0;
            for (double level = start; week < weeksFollowed && level > 0; ++week) {
                const auto forecast = forecastDays(ForecastMethod::Default, diary, daysFrom(sizeOf(diary), 7));
                const WeekGoals goals = nextGoals({fixedShare, static_cast<int>(1.2 * start)}, forecast, history);
                level = totalOf(goals) == 0 && level < 2
                            ? 0
                            : std::clamp(0.85 * totalOf(goals) / 7, ability * level, level);
                for (int i = 0; i < 7; ++i) {
                    diary.push_back({forecast[i].day, 1.0 * smoker.smoke(forecast[i].day, level / start)});
                    history.push_back(
                        {forecast[i].day, goals.goals[i], diary.back().count, goals.expected[i], forecast[i].sd});
                    missed.push_back(diary.back().count > goals.goals[i]);
                }
            }
            weeks.push_back(week);
        }
        return {summarise(missed).mean, summarise(weeks).mean};
    }

private slots:
    void goalsAreAShareOfTheForecastAndFollowItsWeek()
    {
        QCOMPARE(nextGoals({0.8, 30}, weekOf(1, {10, 10, 10, 10, 10, 20, 20}), {}).goals,
                 (std::vector{8, 8, 8, 8, 8, 16, 16}));
    }

    void aMissEasesThemAndAMetWeekLowersThem()
    {
        const auto after = [](std::optional<double> share, double smoked) {
            std::vector<GoalOutcome> history(7, {0, 10, smoked, 12.5, 2});
            for (int day = 0; day < 7; ++day)
                history[day].day = day + 1;
            return totalOf(nextGoals({share, 14}, weekOf(8, std::vector(7, smoked)), history));
        };
        for (const auto share : {std::optional(0.8), std::optional<double>()}) {
            QVERIFY(after(share, 10) < 70);
            QVERIFY(after(share, 12) > 70);
            QCOMPARE(after(share, 40), 7 * 14);
        }
    }

    void aPatientWhoKeepsThemReachesZeroAndNoneIsAboveTheStart()
    {
        Random random(4);
        for (int trial = 0; trial < 30; ++trial) {
            const CutDown plan{trial % 2 == 0 ? std::optional(0.5 + 0.015 * trial) : std::nullopt,
                               1 + random.below(60)};
            std::vector<GoalOutcome> history;
            int total = 1, week = 0;
            for (double level = 1.5 * plan.startLevel; total > 0; ++week) {
                const auto forecast = weekOf(7 * week, {level, level, level, level, level, 2 * level, level});
                const WeekGoals goals = nextGoals(plan, forecast, history);
                QVERIFY(std::ranges::max(goals.goals) <= plan.startLevel && std::ranges::min(goals.goals) >= 0);
                QVERIFY(week == 0 || totalOf(goals) < total);
                total = totalOf(goals);
                level = total / 7.0;
                for (int i = 0; i < 7; ++i)
                    history.push_back({forecast[i].day, goals.goals[i], 1.0 * goals.goals[i], goals.expected[i], 2});
            }
            QVERIFY(week < 80);
        }
    }

    void theRateIsUpdatedAsANormalPosterior()
    {
        // Prior 0.9 with variance 0.040225, and one sight of 0.5 with variance 0.04.
        const RatePosterior belief = estimateRate({{1, 8, 5, 10, 2}});
        VERIFY_NEAR(belief.mean, 0.69944, 1e-4);
        VERIFY_NEAR(belief.sd, 0.14162, 1e-4);
        QCOMPARE(weeksToZero(8, 0.5), 4);
    }

    void theLearnedRateSuitsBothSlowAndFastPatients()
    {
        for (const double ability : {0.93, 0.5}) {
            const Course fixed = simulate(0.8, ability), learned = simulate({}, ability);
            qInfo("Can keep %.2f: days missed %.3f fixed, %.3f learned; weeks to zero %.1f fixed, %.1f learned",
                  ability, fixed.missedShare, learned.missedShare, fixed.weeksToZero, learned.weeksToZero);
            QVERIFY(ability > 0.8 ? learned.missedShare < fixed.missedShare : learned.weeksToZero < fixed.weeksToZero);
        }
    }
};

NICO_SUITE(GoalsTest)

} // namespace nico::test

#include "goals_test.moc"
