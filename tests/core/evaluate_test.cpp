#include "core/base/random.h"
#include "core/evaluate/folds.h"
#include "core/evaluate/metrics.h"
#include "core/evaluate/permutation_test.h"
#include "tests/support/numbers.h"

namespace nico::test {

class EvaluateTest : public QObject {
    Q_OBJECT

private slots:
    void metricsAgreeWithScikitLearn()
    {
        const Json& expected = reference()["metrics3"];
        const Scores scores = score({.truth = reference()["y3"], .probabilities = matrixIn(expected["p"])}, {});
        for (const Metric metric : valuesOf<Metric>())
            VERIFY_NEAR(scores[metric], expected[nameOf(metric)], 1e-6);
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
            const auto folds = drawFolds(labels, people, 5, seed);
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
        std::vector<int> truth(20), said(20);
        std::fill_n(truth.begin(), 10, 1);
        std::fill_n(said.begin() + 2, 10, 1);
        std::vector<double> values;
        for (Seed seed = 0; seed < 40; ++seed)
            values.push_back(testAgainstChance(truth, said, 100'000, seed).p);
        VERIFY_NEAR(summarise(values).mean, 2126.0 / 184756, 0.0015);
        QCOMPARE(testAgainstChance(truth, std::vector<int>(20), 1000, 1).p, 1.0);
    }
};
NICO_SUITE(EvaluateTest)

} // namespace nico::test

#include "evaluate_test.moc"
