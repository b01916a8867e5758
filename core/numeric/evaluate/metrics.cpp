#include "core/numeric/evaluate/metrics.h"

#include "core/numeric/evaluate/logistic_regression.h"
#include "core/numeric/learn/trees/ranked_columns.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

/// Trees and KNN give probabilities of exactly 0 and 1.
double clippedLogOdds(float probability)
{
    const double p = std::clamp<double>(probability, 1e-6, 1 - 1e-6);
    return std::log(p / (1 - p));
}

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

Matrix confusionOf(const Predictions& predictions, const Decision& decision)
{
    Matrix counts(predictions.classes(), predictions.classes());
    for (int i = 0; i < predictions.size(); ++i)
        ++counts(predictions.truth[i], decision.classOf(predictions.probabilities.row(i)));
    return counts;
}

Scores scoreConfusion(const Matrix& confusion, const Decision& decision)
{
    Scores sums{}, counts{};
    const auto note = [&](Metric metric, double value) {
        sums[metric] += std::isnan(value) ? 0 : value;
        counts[metric] += !std::isnan(value);
    };
    double right = 0, all = 0, adjusted = 0, chance = 0, truthSquares = 0, saidSquares = 0;
    for (int label = 0; label < confusion.rows(); ++label) {
        const Outcomes outcomes(confusion, label);
        const double real = outcomes.hits + outcomes.misses, said = outcomes.hits + outcomes.falseAlarms;
        right += outcomes.hits;
        all += real;
        chance += real * said;
        truthSquares += real * real;
        saidSquares += said * said;
        adjusted += decision.prevalence.empty() ? 0 : decision.prevalence[label] * outcomes.recall();
        note(Metric::BalancedAccuracy, outcomes.recall());
        if (real == 0 || (decision.positive >= 0 && label != decision.positive))
            continue;
        note(Metric::Recall, outcomes.recall());
        note(Metric::Specificity, outcomes.specificity());
        note(Metric::Precision, outcomes.precision());
        note(Metric::FScore, outcomes.fScore());
    }
    Scores scores;
    std::ranges::transform(sums, counts, scores.begin(), std::divides());
    scores[Metric::Accuracy] = right / all;
    scores[Metric::AdjustedAccuracy] = decision.prevalence.empty() ? right / all : adjusted;
    scores[Metric::GeometricMean] = std::sqrt(scores[Metric::Recall] * scores[Metric::Specificity]);
    scores[Metric::TypeOneError] = 1 - scores[Metric::Specificity];
    scores[Metric::TypeTwoError] = 1 - scores[Metric::Recall];
    const double spread = (all * all - truthSquares) * (all * all - saidSquares);
    scores[Metric::Mcc] = spread > 0 ? (right * all - chance) / std::sqrt(spread) : 0;
    return scores;
}

std::vector<int> judgedClasses(const Predictions& predictions, const Decision& decision)
{
    return decision.positive >= 0 ? std::vector{decision.positive} : indices(predictions.classes());
}

Scores score(const Predictions& predictions, const Decision& decision)
{
    Scores scores = scoreConfusion(confusionOf(predictions, decision), decision);
    std::vector<double> areas, slopes;
    double squaredErrors = 0;
    for (const int label : judgedClasses(predictions, decision)) {
        const Sweep sweep = sweepThresholds(predictions, label);
        areas.push_back(areaUnderRoc(sweep));
        slopes.push_back(fitCalibrationLine(sweep).slope);
        for (int i = 0; i < predictions.size(); ++i)
            squaredErrors += std::pow(predictions.probabilities(i, label) - (predictions.truth[i] == label), 2);
    }
    scores[Metric::Auc] = summarise(areas).mean;
    scores[Metric::Brier] = squaredErrors / predictions.size();
    scores[Metric::CalibrationSlope] = summarise(slopes).mean;
    return scores;
}

double meanAuc(const Predictions& predictions)
{
    std::vector<double> areas;
    for (int label = predictions.classes() == 2 ? 1 : 0; label < predictions.classes(); ++label)
        areas.push_back(areaUnderRoc(sweepThresholds(predictions, label)));
    return summarise(areas).mean;
}

double CalibrationLine::influence(float probability, bool happened) const
{
    const double x = clippedLogOdds(probability);
    return (covariance + slopeVariance * x) * (happened - 1 / (1 + std::exp(-intercept - slope * x)));
}

CalibrationLine fitCalibrationLine(const Sweep& sweep)
{
    const int rows = sizeOf(sweep) - 1;
    BinomialData data{
        .x = Eigen::MatrixXd::Ones(rows, 2), .successes = Eigen::VectorXd(rows), .trials = Eigen::VectorXd(rows)};
    for (int r = 0; r < rows; ++r) {
        data.x(r, 1) = clippedLogOdds(sweep[r + 1].threshold);
        data.successes[r] = sweep[r + 1].truePositives - sweep[r].truePositives;
        data.trials[r] = sweep[r + 1].cases() - sweep[r].cases();
    }
    const double baseLogOdds = std::log(1.0 * sweep.back().truePositives / sweep.back().falsePositives);
    const LogisticFit fit =
        fitLogisticRegression(data, Eigen::Vector2d(baseLogOdds, 0), {.maxIterations = 25, .tolerance = 1e-5});
    if (!fit.converged)
        return {.intercept = missingValue, .slope = missingValue};
    return {.intercept = fit.coefficients[0],
            .slope = fit.coefficients[1],
            .covariance = fit.covariance(1, 0),
            .slopeVariance = fit.covariance(1, 1)};
}

Sweep sweepThresholds(const Predictions& predictions, int label)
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

double areaUnderRoc(const Sweep& sweep)
{
    double area = 0;
    for (size_t i = 1; i < sweep.size(); ++i)
        area += 0.5 * (sweep[i].falsePositives - sweep[i - 1].falsePositives) *
                (sweep[i].truePositives + sweep[i - 1].truePositives);
    return area / sweep.back().truePositives / sweep.back().falsePositives;
}

} // namespace nico
