#include "core/numeric/evaluate/bootstrap.h"
#include "core/numeric/evaluate/calibration_fit.h"
#include "core/numeric/evaluate/permutation_test.h"
#include "core/numeric/evaluate/pipeline_shapley.h"
#include "core/numeric/evaluate/regression.h"
#include "core/numeric/evaluate/shapley.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/learn/folds.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/random.h"
#include "tests/support/numbers.h"

namespace nico::test {

class EvaluateTest : public QObject {
    Q_OBJECT

    static Predictions predictionsIn(bool binary)
    {
        return {indices(90), indices(90), indices(90), reference()[binary ? "y2" : "y3"],
                matrixIn(reference()[binary ? "metrics2" : "metrics3"]["p"])};
    }

private slots:
    void metricsAgreeWithScikitLearn()
    {
        for (const bool binary : {true, false}) {
            const Json& expected = reference()[binary ? "metrics2" : "metrics3"];
            const Scores scores = score(predictionsIn(binary), binary ? Decision{1, 0.405, {0.9, 0.1}} : Decision());
            for (const Metric metric : valuesOf<Metric>())
                if (metric != Metric::Auc && metric < Metric::CalibrationIntercept)
                    VERIFY_NEAR(scores[metric], expected.at(nameOf(metric)), 1e-5);
        }
    }

    void theAucWithinFoldsAgreesWithSciPy()
    {
        Predictions predictions = predictionsIn(true);
        std::ranges::transform(predictions.row, predictions.fold.begin(), [](int row) { return row % 3; });
        VERIFY_NEAR(score(predictions, {1})[Metric::Auc], 0.858386, 1e-6);
    }

    void calibrationAgreesWithStatsmodels()
    {
        const Predictions predictions = predictionsIn(true);
        const Scores scores = score(predictions, {1});
        VERIFY_NEAR(scores[Metric::CalibrationIntercept], 0.0598645, 1e-5);
        VERIFY_NEAR(scores[Metric::ObservedOverExpected], 1.0328068, 1e-5);
        // Against 2,000 refits.
        const auto resamples = bootstrapScores({&predictions}, {1}, 1).front();
        VERIFY_NEAR(percentileInterval(resamples, Metric::CalibrationSlope).low, 1.356, 0.1);
        VERIFY_NEAR(percentileInterval(resamples, Metric::CalibrationSlope).high, 4.0, 0.3);
        VERIFY_NEAR(percentileInterval(resamples, Metric::CalibrationIntercept).high, 0.461, 0.06);
        const auto curve = smoothCalibration(predictions, 1);
        VERIFY_NEAR(curve.front().high, 0.209127, 2e-3);
        VERIFY_NEAR(curve.back().observed, 0.939304, 2e-3);
        VERIFY_NEAR(curve.back().low, 0.599011, 2e-3);
    }

    void aRecallWithNoHitsIsNotCertain()
    {
        const Predictions predictions = predictionsIn(true);
        const auto resamples = bootstrapScores({&predictions}, {1, 1.0}, 1).front();
        // Jeffreys' upper limit for none of n is near 2.5 / n.
        VERIFY_NEAR(percentileInterval(resamples, Metric::Recall).high * std::ranges::count(predictions.truth, 1), 2.5,
                    0.5);
    }

    void fishersTestAgreesWithR()
    {
        VERIFY_NEAR(fisherP(matrixIn({{8, 2}, {1, 5}})), 0.03496503, 1e-7);
        VERIFY_NEAR(fisherP(matrixIn({{3, 2, 1}, {1, 7, 5}, {4, 0, 2}})), 0.03613603, 1e-7);
    }

    void testsAgreeWithSciPy()
    {
        const Json& expected = reference()["tests"];
        const auto check = [&](const char* name, const TestResult& test) {
            VERIFY_NEAR(test.statistic, expected[name][0], 1e-5);
            VERIFY_NEAR(test.p / expected[name][1].get<double>(), 1, 1e-4);
        };
        const auto columnOf = [](int c) {
            const auto values = referenceRows("y2").x.column(c);
            return std::vector<double>(values.begin(), values.end());
        };
        for (const auto& [name, labels] : {std::pair("welch", "y2"), {"anova", "y3"}}) {
            Samples samples;
            for (const auto& rows : groupsOf(referenceRows(labels).y))
                samples.push_back(pick(columnOf(1), rows));
            check(name, compareMeans(samples));
        }
        check("pearson", correlate(columnOf(1), columnOf(2)));
        check("paired", pairedTTest(columnOf(0)));
        check("chi_square", chiSquareTest(matrixIn({{12, 5, 9}, {7, 14, 8}, {0, 0, 0}})));
        const FriedmanResult friedman = friedmanTest({{1, 2, 3}, {2, 2, 5}, {1, 4, 3}, {0, 1, 9}});
        check("friedman", friedman.test);
        QCOMPARE(friedman.meanRanks, (std::vector{2.875, 1.875, 1.25}));
    }

    void oddsRatiosAgreeWithStatsmodels()
    {
        Dataset data = asDataset(referenceRows("y2"));
        data.x = data.x.pickColumns({0, 1, 2});
        for (const char* errors : {"plain", "clustered"}) {
            const auto ratios = regress(data, 1, EffectKind::OddsRatio);
            for (int i = 0; i < 3; ++i) {
                const Json& expected = reference()["odds_ratios"][errors][i];
                VERIFY_NEAR(ratios[i].effect.estimate, expected[0], 1e-3);
                VERIFY_NEAR(ratios[i].effect.low, expected[1], 1e-3);
                VERIFY_NEAR(ratios[i].effect.p, expected[2], 1e-5);
            }
            std::ranges::transform(data.person, data.person.begin(), [](int row) { return row / 3; });
        }
        data.x = data.x.pickColumns({0, 0, 2});
        QVERIFY(std::isnan(regress(data, 1, EffectKind::OddsRatio)[0].effect.estimate));
    }

    void shapAgreesWithTheShapPackageAndSamplingComesClose()
    {
        const Predictor predict = [](const Matrix& x) {
            std::vector<float> outputs(x.rows());
            for (int r = 0; r < x.rows(); ++r)
                outputs[r] = std::tanh(x(r, 0) * x(r, 1) + x(r, 2)) + x(r, 3) * x(r, 3) * x(r, 0);
            return outputs;
        };
        const Matrix row = matrixIn(reference()["queries"]).pickRows({0}),
                     background = referenceRows("y2").x.pickRows(indices(10));
        const auto exact = shapleyValues(predict, row.row(0), background, 1, 1);
        // Five more features that do nothing take it past the limit for exact values.
        const std::vector wide{0, 1, 2, 3, 4, 4, 4, 4, 4, 4};
        const auto sampled = shapleyValues(predict, row.pickColumns(wide).row(0), background.pickColumns(wide), 300, 1);
        for (int f = 0; f < 5; ++f) {
            VERIFY_NEAR(exact[f], reference()["shap"]["values"][f], 1e-5);
            VERIFY_NEAR(sampled[f], exact[f], 0.01);
        }
        VERIFY_NEAR(std::accumulate(sampled.begin(), sampled.end(), 0.0),
                    std::accumulate(exact.begin(), exact.end(), 0.0), 1e-5);
    }

    void treeShapIsWhatEveryCoalitionGives()
    {
        // One feature is a category, whose columns must come and go together. Both sets of rows take two words of bits.
        Dataset data = asDataset(referenceRows("y3"));
        data.features[0].categories = {"a", "b", "c"};
        for (int r = 0; r < data.rows(); ++r)
            data.x(r, 0) = static_cast<float>((data.y[r] + (r % 4 == 0)) % 3);
        const Pipeline forest =
            Pipeline::fit(prepare(data, {}, 1, {}), learnerNamed("forest"), {{{"trees", 20.0}}}, 1, {});
        std::vector<int> picked(70);
        std::ranges::generate(picked, [&, random = Random(1)]() mutable { return random.below(data.rows()); });
        const Matrix rows = data.x.pickRows(picked), values = pipelineShapleyValues(forest, 1, rows, rows, 1, 1, {});
        const Predictor predict = [&](const Matrix& x) { return forest.predictInstances(x).column(1); };
        for (const int r : {0, 1, 63, 64, 69}) {
            const auto expected = shapleyValues(predict, rows.row(r), rows, 1, 1);
            for (int f = 0; f < rows.columns(); ++f)
                VERIFY_NEAR(values(r, f), expected[f], 1e-6);
        }
    }

    void intervalsAgreeWithSciPyAndResamplePeople()
    {
        const Predictions once = predictionsIn(true);
        auto twenty = indices(20 * once.size());
        std::ranges::transform(twenty, twenty.begin(), [](int i) { return i / 20; });
        const Predictions repeated = once.subset(twenty);
        const auto resamples = bootstrapScores({&once, &repeated}, {1, 0.405}, 1);
        for (const Metric metric : {Metric::PooledAuc, Metric::Brier, Metric::Recall}) {
            VERIFY_NEAR(percentileInterval(resamples[0], metric).low, reference()["bootstrap"][nameOf(metric)][0],
                        0.02);
            VERIFY_NEAR(percentileInterval(resamples[0], metric).high, reference()["bootstrap"][nameOf(metric)][1],
                        0.02);
        }
        for (const Metric metric : valuesOf<Metric>()) {
            const Interval difference = pairedDifference(resamples[0], resamples[1], metric).interval;
            VERIFY_NEAR(difference.high - difference.low, 0, 1e-3);
        }
    }

    void aSplitKeepsItsSharesInEachClass()
    {
        std::vector<int> labels(203);
        std::fill_n(labels.begin(), 3, 1);
        const auto parts = stratifiedGroupSplit(labels, indices(203), {0.15, 0.15}, 1);
        QCOMPARE(tally(parts, 3), (std::vector{31, 31, 141}));
        QCOMPARE(tally(pick(parts, {0, 1, 2}), 3), (std::vector{1, 1, 1}));
    }

    void foldsKeepPeopleWholeAndClassesEven()
    {
        for (Seed seed = 0; seed < 50; ++seed) {
            Random random(seed);
            std::vector<int> labels, people;
            for (int person = 0, count = 10 + random.below(60); person < count; ++person) {
                labels.insert(labels.end(), 1 + random.below(9), person < 3 ? person : random.below(3));
                people.resize(labels.size(), person);
            }
            const auto folds = stratifiedGroupFolds(labels, people, 5, seed);
            std::vector<std::vector<int>> counts(3, std::vector<int>(5));
            for (const auto& rows : groupsOf(people)) {
                QCOMPARE(groupsOf(pick(folds, rows)).size(), 1);
                ++counts[labels[rows[0]]][folds[rows[0]]];
            }
            for (const auto& ofClass : counts)
                QVERIFY(std::ranges::max(ofClass) - std::ranges::min(ofClass) <= 1);
        }
    }

    void thePermutationTestMatchesFishersExactValue()
    {
        // Eight of ten right in each class: (45 * 45 + 10 * 10 + 1) / 184756.
        std::vector<int> truth(20), predicted(20);
        std::fill_n(truth.begin(), 10, 1);
        std::fill_n(predicted.begin() + 2, 10, 1);
        std::vector<double> values;
        for (Seed seed = 0; seed < 40; ++seed)
            values.push_back(permutationTest(truth, certainAnswers(predicted, 2), 100'000, seed).p);
        VERIFY_NEAR(summarise(values).mean, 2126.0 / 184756, 0.0015);
        QCOMPARE(permutationTest(truth, Matrix(20, 2, 0.5), 1000, 1).p, 1.0);
    }
};
NICO_SUITE(EvaluateTest)

} // namespace nico::test

#include "evaluate_test.moc"
