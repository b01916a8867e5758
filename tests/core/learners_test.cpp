#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/networks/network.h"
#include "core/numeric/learn/networks/tape.h"
#include "core/numeric/learn/pipeline/pipeline.h"
#include "core/numeric/learn/trees/tree.h"
#include "core/numeric/random.h"
#include "tests/support/numbers.h"

#include <QThread>

#include <ctime>
#include <future>

namespace nico::test {

class LearnersTest : public QObject {
    Q_OBJECT

    /// Clouds that lie well apart, and a column of noise.
    static TrainingSet clouds(int classes, int rows, Seed seed)
    {
        Random random(seed);
        TrainingSet set{Matrix(rows, classes + 1), {}, std::vector<float>(classes, 1)};
        for (int r = 0; r < rows; ++r) {
            set.y.push_back(r % classes);
            for (int c = 0; c <= classes; ++c)
                set.x(r, c) = static_cast<float>(random.normal(c == r % classes ? 2 : -0.5, 0.5));
        }
        return set;
    }

    static Settings quick(const Learner& learner)
    {
        return learner.id == "resnn" ? learner.defaults.with({{{"units", 64.0}, {"rate", 1e-3}}}) : learner.defaults;
    }

private slots:
    void everyNetworksGradientMatchesFiniteDifferences_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<QString>("labels");
        for (const char* id : {"mlp", "deep-mlp", "resnn", "tabnet"})
            for (const char* labels : {"y2", "y3"})
                QTest::addRow("%s %s", id, labels) << toQt(id) << toQt(labels);
    }

    void everyNetworksGradientMatchesFiniteDifferences()
    {
        QFETCH(QString, id);
        QFETCH(QString, labels);
        const Architecture layers = id == u"resnn" ? resnnLayers : id == u"tabnet" ? tabnetLayers : mlpLayers;
        const Settings settings =
            learnerNamed(id.toStdString())
                .defaults.with(
                    {{{"units", 6.0}, {"sparsity", 0.05}, {"activation", id == u"mlp" ? "sigmoid" : "relu"}}});
        TrainingSet rows = referenceRows(labels.toStdString());
        rows.classWeights[1] = 2;
        Parameters parameters;
        Random random(1);
        const auto loss = [&] {
            Tape tape(parameters, random);
            return tape.backward(layers(tape, tape.input(rows.x), rows.classes(), settings), rows.y, rows.classWeights,
                                 id == u"resnn" ? 2 : 0);
        };
        loss();
        const Parameters atStart = parameters;
        for (const auto& [name, start] : atStart) {
            // Along the gradient itself, the loss must rise at the rate of the gradient's length.
            // Where there is no gradient, a step in the first value must not change the loss.
            const auto slopes = start.gradient.values();
            const double length = std::sqrt(std::inner_product(slopes.begin(), slopes.end(), slopes.begin(), 0.0));
            const auto lossAfter = [&, &name = name, &start = start](double step) {
                for (size_t i = 0; i < slopes.size(); ++i)
                    parameters[name].value.values()[i] =
                        start.value.values()[i] + step * (length > 1e-5 ? slopes[i] / length : i == 0);
                return loss();
            };
            // In single precision, the loss's rounding alone can amount to this slope over so small a step.
            constexpr double step = 5e-4, rounding = 3e-3;
            const double measured = (lossAfter(step) - lossAfter(-step)) / (2 * step);
            QVERIFY2(std::abs(measured - length) < 0.04 * length + rounding,
                     qPrintable(u"%1: %2, not %3"_s.arg(toQt(name)).arg(length).arg(measured)));
            lossAfter(0);
        }
    }

    void leadingTreesAreTheSmallerModel()
    {
        const TrainingSet rows = referenceRows("y3");
        for (const Learner& learner : knownLearners()) {
            if (!learner.hasStagedPredictions)
                continue;
            const auto fit = [&](double trees) {
                return learner.fit(rows, learner.defaults.with({{{"trees", trees}}}), 1, {});
            };
            QVERIFY(dynamic_cast<const TreeEnsemble&>(*fit(30)).stagedProbabilities(rows.x, {1, 0.2})[1] ==
                    fit(6)->probabilities(rows.x));
        }
    }
    void everyLearnerConforms_data()
    {
        QTest::addColumn<QString>("id");
        QTest::addColumn<int>("classes");
        for (const Learner& learner : knownLearners())
            for (const int classes : {2, 3})
                QTest::addRow("%s %d", std::string(learner.id).c_str(), classes) << toQt(learner.id) << classes;
    }

    void everyLearnerConforms()
    {
        QFETCH(QString, id);
        QFETCH(int, classes);
        const Learner& learner = learnerNamed(id.toStdString());
        const auto fit = [&](const TrainingSet& rows) { return learner.fit(rows, quick(learner), 1, {}); };
        const TrainingSet training = clouds(classes, 900, 1), unseen = clouds(classes, 90, 2);
        const ModelPointer model = fit(training);
        const Matrix p = model->probabilities(unseen.x);
        int right = 0;
        for (int r = 0; r < p.rows(); ++r) {
            VERIFY_NEAR(std::accumulate(p.row(r).begin(), p.row(r).end(), 0.0), 1, 1e-5);
            QVERIFY(std::ranges::min(p.row(r)) >= 0);
            right += argMax(p.row(r)) == unseen.y[r];
        }
        QVERIFY2(right >= 85, qPrintable(QString::number(right)));
        QVERIFY2(fit(training)->probabilities(unseen.x) == p, "the same seed gives the same model");
        VERIFY_NEAR(largestDifference(model->probabilities(unseen.x.pickRows({7})), p.pickRows({7})), 0, 1e-5);
        QCOMPARE(model->probabilities(unseen.x.pickRows({})).rows(), 0);

        const Json stored = Json::parse(model->save().dump());
        QVERIFY(learner.load(stored, {classes + 1, classes})->probabilities(unseen.x) == p);
        VERIFY_FAILS(learner.load(stored, {classes + 2, classes}), "damaged");

        const TrainingSet tiny = clouds(classes, classes, 3);
        QVERIFY2(std::isfinite(largestDifference(fit(tiny)->probabilities(unseen.x), p)),
                 "one row a class gives no NaN");
    }

    void everyLearnerCanBeCancelled()
    {
        // With labels that no learner is quickly done with.
        TrainingSet rows = clouds(4, 6'000, 1);
        Random(1).shuffle(rows.y);
        for (const Learner& learner : knownLearners()) {
            std::stop_source source;
            auto message = std::async(std::launch::async, [&] {
                return errorOf([&] {
                    const ModelPointer model = learner.fit(rows, learner.defaults, 1, {source.get_token()});
                    for (;;)
                        probabilitiesOf(*model, rows.x, {source.get_token()});
                });
            });
            QThread::msleep(50);

            source.request_stop();
            QCOMPARE(message.get(), u"Cancelled."_s);
        }
    }

    void everyLearnerHeedsClassWeights()
    {
        TrainingSet plain = referenceRows("y2"), weighted = plain;
        weighted.classWeights = {0.3F, 4};
        for (const Learner& learner : knownLearners()) {
            const auto share = [&](const TrainingSet& rows) {
                const Settings settings = quick(learner).with({{{"depth", 2.0}}});
                return summarise(learner.fit(rows, settings, 1, {})->probabilities(plain.x).column(1)).mean;
            };
            QVERIFY2(share(weighted) > share(plain), std::string(learner.id).c_str());
        }
    }

    void learnersAgreeWithScikitLearn_data()
    {
        QTest::addColumn<int>("index");
        for (int i = 0; i < sizeOf(reference()["learners"]); ++i)
            QTest::addRow("%d %s", i, reference()["learners"][i]["call"].get<std::string>().c_str()) << i;
    }

    void learnersAgreeWithScikitLearn()
    {
        QFETCH(int, index);
        const Json& expected = reference()["learners"][index];
        const Learner& learner = learnerNamed(expected["learner"].get<std::string>());
        const Settings settings = learner.defaults.with(loadSettings(expected["settings"]));
        const Matrix p =
            learner.fit(referenceRows(expected["y"]), settings, 1, {})->probabilities(matrixIn(reference()["queries"]));
        VERIFY_NEAR(largestDifference(p, matrixIn(expected["p"])), 0, expected["tolerance"].get<double>());
    }

    void aTreeThatLoopsIsRefused()
    {
        const Learner& learner = learnerNamed("tree");
        Json stored = learner.fit(referenceRows("y2"), learner.defaults, 1, {})->save();
        stored["trees"][0]["nodes"][0][2] = 0;
        VERIFY_FAILS(learner.load(stored, {5, 2}), "damaged");
    }
};
NICO_SUITE(LearnersTest)

} // namespace nico::test

#include "learners_test.moc"
