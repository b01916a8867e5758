#include "core/evaluate/metrics.h"

#include "core/base/summary.h"
#include "core/learn/ranked_columns.h"

namespace nico {
namespace {

/// One class against the rest.
struct Outcomes {
    double hits = 0, misses = 0, falseAlarms = 0, rejections = 0;

    Outcomes(const Matrix& confusion, int label)
    {
        for (int truth = 0; truth < confusion.rows(); ++truth) {
            for (int said = 0; said < confusion.columns(); ++said) {
                double& cell =
                    truth == label ? (said == label ? hits : misses) : (said == label ? falseAlarms : rejections);
                cell += confusion(truth, said);
            }
        }
    }

    [[nodiscard]] double recall() const { return hits / (hits + misses); }
    [[nodiscard]] double specificity() const { return rejections / (rejections + falseAlarms); }
    // A class that is never predicted earns 0, as in scikit-learn.
    [[nodiscard]] double precision() const { return hits > 0 ? hits / (hits + falseAlarms) : 0; }
    [[nodiscard]] double fScore() const { return 2 * hits / (2 * hits + misses + falseAlarms); }
};

} // namespace

Matrix confusionOf(const Predictions& predictions, Decision decision)
{
    Matrix counts(predictions.classes(), predictions.classes());
    for (int i = 0; i < predictions.size(); ++i)
        ++counts(predictions.truth[i], decision.classOf(predictions.probabilities.row(i)));
    return counts;
}

Scores score(const Predictions& predictions, Decision decision)
{
    const Matrix confusion = confusionOf(predictions, decision);
    PerValue<Metric, std::vector<double>> byClass;
    double right = 0;
    for (int label = 0; label < predictions.classes(); ++label) {
        const Outcomes outcomes(confusion, label);
        right += outcomes.hits;
        if (outcomes.hits + outcomes.misses == 0)
            continue;
        byClass[Metric::BalancedAccuracy].push_back(outcomes.recall());
        if (decision.positive >= 0 && label != decision.positive)
            continue;
        byClass[Metric::Recall].push_back(outcomes.recall());
        byClass[Metric::Specificity].push_back(outcomes.specificity());
        byClass[Metric::Precision].push_back(outcomes.precision());
        byClass[Metric::FScore].push_back(outcomes.fScore());
        byClass[Metric::Auc].push_back(areaUnderRoc(sweepThresholds(predictions, label)));
    }
    Scores scores;
    for (const Metric metric : valuesOf<Metric>())
        scores[metric] = summarise(byClass[metric]).mean;
    scores[Metric::Accuracy] = right / predictions.size();
    return scores;
}

std::vector<ThresholdCounts> sweepThresholds(const Predictions& predictions, int label)
{
    const RankedColumn ranked = rankColumns(predictions.probabilities.pickColumns({label})).front();
    const int steps = sizeOf(ranked.distinct);
    std::vector<ThresholdCounts> sweep(steps + 1, {std::numeric_limits<float>::infinity(), 0, 0});
    for (int i = 0; i < predictions.size(); ++i) {
        ThresholdCounts& step = sweep[steps - ranked.ranks[i]];
        ++(predictions.truth[i] == label ? step.truePositives : step.falsePositives);
    }
    for (int i = 1; i <= steps; ++i) {
        sweep[i].threshold = ranked.distinct[steps - i];
        sweep[i].truePositives += sweep[i - 1].truePositives;
        sweep[i].falsePositives += sweep[i - 1].falsePositives;
    }
    return sweep;
}

double areaUnderRoc(const std::vector<ThresholdCounts>& sweep)
{
    double area = 0;
    for (size_t i = 1; i < sweep.size(); ++i)
        area += 0.5 * (sweep[i].falsePositives - sweep[i - 1].falsePositives) *
                (sweep[i].truePositives + sweep[i - 1].truePositives);
    return area / sweep.back().truePositives / sweep.back().falsePositives;
}

} // namespace nico
