#include "core/numeric/forecast/backtest.h"
#include "core/numeric/forecast/published_gp.h"
#include "core/numeric/forecast/simulated_smoker.h"
#include "tests/support/suite.h"

namespace nico::test {

class ForecastTest : public QObject {
    Q_OBJECT

    static CountSeries diaryOf(const std::vector<double>& counts)
    {
        CountSeries diary;
        for (const double count : counts)
            diary.push_back({sizeOf(diary) + 1, count});
        return diary;
    }
    static CountSeries twoWeeks() { return diaryOf({10, 11, 9, 12, 15, 18, 8, 11, 10, 10, 13, 16, 17, 9}); }
    static DayForecast nextDay(const CountSeries& diary, int ahead = 1)
    {
        return forecastDays(ForecastMethod::Default, diary, {diary.back().day + ahead}).front();
    }

private slots:
    // The values are from an independent implementation in NumPy.
    void thePublishedModelGivesItsCheckValues()
    {
        const PublishedGp model(twoWeeks(), 365.25);
        std::array<double, 13> gradient{};
        const auto atPrior = model.evaluate(PublishedGp::priorMeans, gradient);
        VERIFY_NEAR(atPrior.logLikelihood, -25.684005, 1e-5);
        VERIFY_NEAR(atPrior.logPrior, -5.246201, 1e-5);
        VERIFY_NEAR(atPrior.logJacobian, -12.876125, 1e-5);
        const auto days = model.predict(PublishedGp::priorMeans, {15, 20});
        VERIFY_NEAR(days[0].mean, 10.803883, 1e-5);
        VERIFY_NEAR(days[0].sd, 1.632144, 1e-5);
        VERIFY_NEAR(days[1].mean, 13.454346, 1e-5);
        VERIFY_NEAR(days[1].sd, 1.634035, 1e-5);
        const auto best = model.fit();
        VERIFY_NEAR(model.evaluate(best, gradient).total(), -31.488, 0.002);
        VERIFY_NEAR(model.predict(best, {15}).front().mean, 10.48, 0.02);
        VERIFY_NEAR(model.predict(best, {20}).front().mean, 17.16, 0.02);
    }

    void itsGradientMatchesFiniteDifferences()
    {
        const PublishedGp model(simulateDiary(SmokerCourse::Tapering, 40, 3));
        auto point = PublishedGp::priorMeans;
        std::array<double, 13> gradient{}, unused{};
        (void)model.evaluate(point, gradient);
        for (int i = 0; i < sizeOf(point); ++i) {
            auto above = point, below = point;
            above[i] += 1e-5;
            below[i] -= 1e-5;
            VERIFY_NEAR(gradient[i],
                        (model.evaluate(above, unused).total() - model.evaluate(below, unused).total()) / 2e-5, 1e-4);
        }
    }

    void theBacktestIsScoredAsByHand()
    {
        // Ten days of mean 5 and SD 1.0541, then a 5 and a 10: the band is 2.934 to 7.066.
        const auto score = backtest({diaryOf({4, 6, 4, 6, 4, 6, 4, 6, 4, 6, 5, 10}), diaryOf({1, 2, 3})},
                                    {2, {}, 1, {ForecastMethod::TrainingMean}})
                               .front();
        QCOMPARE(score.errors, std::vector{2.5});
        VERIFY_NEAR(score.standardisedErrors.front(), 2.5 / 1.0541, 1e-3);
        QCOMPARE(score.coverage, 0.5);
        VERIFY_NEAR(score.intervalScore, 4.132 + 20 * 2.934, 0.01);
        VERIFY_FAILS(backtest({twoWeeks()}, {28, 56}), "No diary is long enough");
    }

    void anyDiaryGivesAnOrderedBandAboveZero()
    {
        Random random(7);
        for (int trial = 0; trial < 40; ++trial) {
            CountSeries diary;
            const int highest = std::array{0, 2, 30, maxPerDay}[trial % 4];
            for (int day = -500, left = 1 + random.below(trial % 8 < 4 ? 4 : 60); left > 0; --left)
                diary.push_back({day += 1 + (random.chance(0.1) ? random.below(900) : 0),
                                 1.0 * random.below(highest + 1), random.chance(0.2)});
            for (const ForecastMethod method : valuesOf<ForecastMethod>())
                for (const DayForecast& day :
                     forecastDays(method, diary, {diary.back().day + 1, diary.back().day + 90}))
                    QVERIFY2(0 <= day.low && day.low <= day.forecast && day.forecast <= day.high &&
                                 std::isfinite(day.high),
                             qPrintable(u"trial %1, %2"_s.arg(trial).arg(qtNameOf(method))));
        }
    }

    void theBandNarrowsWithEntriesAndLessWithRecalledOnes()
    {
        const auto width = [](const CountSeries& diary) { return nextDay(diary).high - nextDay(diary).low; };
        CountSeries week = diaryOf({15, 15, 15, 15, 15, 15, 15});
        const double counted = width(week);
        QVERIFY(width(diaryOf({15})) > 1.5 * counted);
        for (DayCount& entry : week)
            entry.recalled = true;
        QVERIFY(width(week) > 1.5 * counted);
        VERIFY_NEAR(nextDay(week).forecast, 15, 2);
    }

    void itFollowsAQuitAndARelapse()
    {
        std::vector<double> counts(30, 20);
        counts.insert(counts.end(), 7, 0);
        QCOMPARE(nextDay(diaryOf(counts)).forecast, 0);
        counts.insert(counts.end(), 5, 18);
        VERIFY_NEAR(nextDay(diaryOf(counts)).forecast, 18, 3);
        QCOMPARE(nextDay(diaryOf(std::vector<double>(28, 0))).high, 0);
    }

    void weekdaysCountOnlyAsFarAsTheDataShowThem()
    {
        std::vector<double> counts;
        for (int week = 0; week < 8; ++week)
            counts.insert(counts.end(), {20, 10, 10, 10, 10, 10, 10});
        QVERIFY(nextDay(diaryOf(counts)).forecast >= 17);
        counts.resize(7);
        QVERIFY(nextDay(diaryOf(counts)).forecast <= 15);
    }

    void atManyOriginsItIsNoWorseThanThePublishedModelOnAnyCourse()
    {
        for (const SmokerCourse course : valuesOf<SmokerCourse>()) {
            std::vector<CountSeries> diaries(24);
            std::ranges::generate(diaries, [&, seed = 1000]() mutable { return simulateDiary(course, 84, ++seed); });
            const auto scores = backtest(diaries, {7, {}, 8, {ForecastMethod::Default, ForecastMethod::PublishedGp}});
            QVERIFY2(summarise(scores[0].errors).mean < 1.02 * summarise(scores[1].errors).mean,
                     qPrintable(qtNameOf(course)));
            QVERIFY2(scores[0].coverage > 0.88, qPrintable(qtNameOf(course)));
        }
    }
};

NICO_SUITE(ForecastTest)

} // namespace nico::test

#include "forecast_test.moc"
