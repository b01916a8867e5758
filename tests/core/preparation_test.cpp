#include "core/numeric/learn/pipeline/calibration.h"
#include "core/numeric/learn/prepare/lasso.h"
#include "core/numeric/learn/prepare/pca.h"
#include "core/numeric/learn/prepare/preparation.h"
#include "core/numeric/random.h"
#include "tests/support/numbers.h"

namespace nico::test {

class PreparationTest : public QObject {
    Q_OBJECT

private slots:
    void scalingAndPcaAgreeWithScikitLearn()
    {
        const Matrix queries = matrixIn(reference()["queries"]);
        const Matrix scaled = Encoder::fit(asDataset(referenceRows("y2"))).apply(queries);
        VERIFY_NEAR(largestDifference(scaled, matrixIn(reference()["scaled"]["queries"])), 0, 1e-5);
        const Pca pca = fitPca(referenceRows("y2").x);
        for (int i = 0; i < 5; ++i)
            VERIFY_NEAR(pca.varianceShares[i], reference()["pca"]["shares"][i], 1e-5);
        Matrix projected = pca.projection.apply(queries);
        for (float& value : projected.values())
            value = std::abs(value);
        VERIFY_NEAR(largestDifference(projected, matrixIn(reference()["pca"]["queries_absolute"])), 0, 1e-4);
    }

    void theEncoderImputesTheTrainingModeAndCodesCategories()
    {
        const Dataset training{{{"n"}, {"c", {"a", "b", "never seen"}}, {"constant"}},
                               {},
                               matrixIn({{1, 1, 5}, {1, 1, 5}, {3, 0, 5}, {3, 1, 5}})};
        Matrix rows = matrixIn({{3, 2, 9}, {0, 0, 0}});
        rows(1, 0) = rows(1, 1) = NAN;
        QVERIFY(Encoder::fit(training).apply(rows) == matrixIn({{1, 0, 0}, {-1, 0, 1}}));
    }

    void oversamplingEvensTheClassesFromInsideEach()
    {
        for (const Balance balance : {Balance::Smote, Balance::Adasyn}) {
            // Class 1 lies on a line, so whatever is made from it must too.
            TrainingSet set{Matrix(50, 2), std::vector<int>(50), {1, 1}};
            Random random(1);
            for (int r = 0; r < 50; ++r) {
                set.y[r] = r < 8;
                set.x(r, 0) = static_cast<float>(random.uniform());
                set.x(r, 1) = r < 8 ? 2 * set.x(r, 0) : static_cast<float>(random.uniform(0, 2));
            }
            const Matrix original = set.x;
            applyBalance(set, balance, 1, {});
            QCOMPARE(tally(set.y, 2), (std::vector{42, 42}));
            QVERIFY(set.x.pickRows(indices(50)) == original);
            for (int r = 50; r < set.x.rows(); ++r) {
                VERIFY_NEAR(set.x(r, 1), 2 * set.x(r, 0), 1e-5);
                QVERIFY(!contains(original.column(0), set.x(r, 0)));
            }
        }
    }

    void lassoAndVifAgreeWithScikitLearnAndStatsmodels()
    {
        const TrainingSet rows = referenceRows("y2");
        const auto path = lassoPath(rows.x, {rows.y.begin(), rows.y.end()}, {0.1, 0.02});
        const auto inflation = varianceInflation(rows.x);
        for (int c = 0; c < 5; ++c) {
            VERIFY_NEAR(path[0][c], reference()["lasso"]["0.1"][c], 1e-4);
            VERIFY_NEAR(path[1][c], reference()["lasso"]["0.02"][c], 1e-4);
            VERIFY_NEAR(inflation[c] / reference()["vif"]["values"][c].get<double>(), 1, 1e-4);
        }
    }

    void selectionKeepsTheSignalAndDropsCopiesAndWhatIsUseless()
    {
        Random random(1);
        TrainingSet rows{Matrix(600, 4), {}, {1, 1}};
        for (int r = 0; r < 600; ++r) {
            rows.x(r, 0) = static_cast<float>(random.normal());
            rows.x(r, 1) = static_cast<float>(random.normal());
            rows.x(r, 2) = rows.x(r, 0) + static_cast<float>(random.normal(0, 0.1));
            rows.x(r, 3) = static_cast<float>(r == 0);
            rows.y.push_back(rows.x(r, 0) + rows.x(r, 2) + rows.x(r, 1) + random.normal(0, 0.3) > 0);
        }
        const auto lasso = prepare(asDataset(rows), {.selection = Selection::Lasso}, 1, {}).featureScores;
        QVERIFY(lasso[1].kept && lasso[0].kept != lasso[2].kept);
        const Prepared forest = prepare(asDataset(rows), {.selection = Selection::Forest}, 1, {});
        QVERIFY(!forest.featureScores[3].kept);
        QCOMPARE(forest.training.x.columns(), 3);
    }

    void outliersLieBeyondTheFences()
    {
        // With quartiles of 3 and 9, the upper fence is 18.
        TrainingSet rows{Matrix(13, 1), std::vector<int>(13), {1}};
        std::iota(rows.x.values().begin(), rows.x.values().end(), 0);
        rows.x(11, 0) = 18;
        rows.x(12, 0) = 18.5;
        QCOMPARE(rowsWithoutOutliers(asDataset(rows)), indices(12));
    }

    void classWeightsFollowThePapersFormula()
    {
        TrainingSet set{Matrix(8, 1), {0, 0, 0, 0, 0, 0, 1, 1}, {1, 1}};
        applyBalance(set, Balance::Weights, 1, {});
        QCOMPARE(set.classWeights, (std::vector{8.0F / 12, 2.0F}));
    }

    void calibrationUndoesOverconfidenceAndAShiftedPrevalence()
    {
        Random random(1);
        Matrix distorted(20'000, 2), real(20'000, 2);
        std::vector<int> truth;
        for (int r = 0; r < real.rows(); ++r) {
            real(r, 1) = static_cast<float>(random.normal(-1.3, 0.7));
            distorted(r, 1) = 1.5F * real(r, 1) + 2;
            truth.push_back(random.chance(1 / (1 + std::exp(-real(r, 1)))));
        }
        softmaxRows(real);
        softmaxRows(distorted);
        fitCalibration(distorted, truth, Calibrate::Prevalence).apply(distorted);
        VERIFY_NEAR(largestDifference(distorted, real), 0, 0.04);
    }
};
NICO_SUITE(PreparationTest)

} // namespace nico::test

#include "preparation_test.moc"
