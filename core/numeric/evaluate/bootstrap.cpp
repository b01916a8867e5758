#include "core/numeric/evaluate/bootstrap.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/evaluate/calibration_fit.h"
#include "core/numeric/learn/networks/simd_network.h"
#include "core/numeric/parallel.h"
#include "core/numeric/random.h"
#include "core/numeric/summary.h"

#include <map>

namespace nico {
namespace {

/// Resamples are taken a batch at a time, side by side in memory, so that one pass over the rows serves them all.
constexpr int resampleBatch = 100;
using PerResample = Eigen::Array<float, 1, resampleBatch>;

/// One entry as one class sees it.
struct ResampledCase {
    float probability;
    int person;
    bool isPositive;
    float count;

    /// `counts` says how often each person counts, with a column for each resample.
    [[nodiscard]] auto weightIn(const Matrix& counts) const
    {
        return count * Eigen::Map<const PerResample>(counts.row(person).data());
    }
};
/// By rising probability.
using RankedCases = std::vector<ResampledCase>;

RankedCases rankCases(const Predictions& predictions, const std::vector<int>& entries, const std::vector<int>& personOf,
                      int label)
{
    RankedCases cases;
    for (const int i : entries) {
        const float p = predictions.probabilities(i, label);
        const bool isPositive = predictions.truth[i] == label;
        // Neighbours that are the same case, as a session's rows often are, become one.
        if (!cases.empty() && cases.back().probability == p && cases.back().person == personOf[i] &&
            cases.back().isPositive == isPositive)
            ++cases.back().count;
        else
            cases.push_back({.probability = p, .person = personOf[i], .isPositive = isPositive, .count = 1});
    }
    std::ranges::sort(cases, {}, &ResampledCase::probability);
    return cases;
}

/// By the Mann-Whitney count: each positive earns the negatives of its fold below it, and half of those tied with it.
PerResample resampledAuc(std::span<const RankedCases> folds, const Matrix& counts)
{
    PerResample area = PerResample::Zero(), pairs = area, tiedCredit;
    for (const RankedCases& cases : folds) {
        PerResample positives = PerResample::Zero(), negatives = positives;
        for (auto tie = cases.begin(); tie != cases.end();) {
            const auto end = std::find_if(
                tie, cases.end(), [&](const ResampledCase& other) { return other.probability != tie->probability; });
            const bool untied = end - tie == 1;
            if (!untied)
                tiedCredit = negatives;
            for (const ResampledCase& one : std::span(tie, end))
                if (!one.isPositive)
                    negatives += one.weightIn(counts);
            if (!untied)
                tiedCredit = (tiedCredit + negatives) / 2;
            for (const ResampledCase& one : std::span(tie, end)) {
                if (one.isPositive) {
                    positives += one.weightIn(counts);
                    area += one.weightIn(counts) * (untied ? negatives : tiedCredit);
                }
            }
            tie = end;
        }
        pairs += positives * negatives;
    }
    return area / pairs;
}

/// Refits the calibration line to a batch of resamples at once. The log-odds are put into narrow bins, so that
/// Newton's steps from the whole sample's fit cost next to nothing.
class CalibrationRefit {
public:
    CalibrationRefit(const RankedCases& cases, const ThresholdSweep& sweep)
        : m_line(fitCalibrationLine(sweep)), m_intercept(fitCalibrationIntercept(sweep))
    {
        constexpr int bins = 64;
        const double lowest = clippedLogOdds(cases.front().probability);
        const double width = std::max(clippedLogOdds(cases.back().probability) - lowest, 1e-9) / bins;
        double sum = 0, count = 0;
        for (int i = 0; i < sizeOf(cases); ++i) {
            const double own = clippedLogOdds(cases[i].probability);
            sum += cases[i].count * own;
            count += cases[i].count;
            if (i + 1 == sizeOf(cases) || std::floor((clippedLogOdds(cases[i + 1].probability) - lowest) / width) >
                                              std::floor((own - lowest) / width)) {
                m_bins.push_back({.end = i + 1, .logOdds = static_cast<float>(sum / count)});
                sum = count = 0;
            }
        }
    }

    /// The slopes, and the intercepts in the large.
    [[nodiscard]] std::pair<PerResample, PerResample> refit(const RankedCases& cases, const Matrix& counts) const
    {
        std::vector<PerResample> positives(m_bins.size(), PerResample::Zero()), totals = positives;
        for (int bin = 0, i = 0; bin < sizeOf(m_bins); ++bin) {
            for (; i < m_bins[bin].end; ++i) {
                totals[bin] += cases[i].weightIn(counts);
                if (cases[i].isPositive)
                    positives[bin] += cases[i].weightIn(counts);
            }
        }
        // Centring keeps the two coefficients apart in single precision.
        const float centre = m_bins[m_bins.size() / 2].logOdds;
        PerResample slope = PerResample::Constant(static_cast<float>(m_line.slope));
        PerResample level = static_cast<float>(m_line.intercept) + centre * slope;
        PerResample intercept = PerResample::Constant(static_cast<float>(m_intercept));
        constexpr int newtonSteps = 8;
        for (int step = 0; step < newtonSteps; ++step) {
            PerResample residual = PerResample::Zero(), residualX = residual, weight = residual, weightX = residual,
                        weightXX = residual, largeResidual = residual, largeWeight = residual;
            for (int bin = 0; bin < sizeOf(m_bins); ++bin) {
                const float x = m_bins[bin].logOdds - centre;
                const PerResample p = (level + slope * x).logistic(), q = (intercept + m_bins[bin].logOdds).logistic();
                const PerResample missed = positives[bin] - totals[bin] * p, variance = totals[bin] * p * (1 - p);
                residual += missed;
                residualX += missed * x;
                weight += variance;
                weightX += variance * x;
                weightXX += variance * x * x;
                largeResidual += positives[bin] - totals[bin] * q;
                largeWeight += totals[bin] * q * (1 - q);
            }
            const PerResample slopeStep =
                (weight * residualX - weightX * residual) / (weight * weightXX - weightX.square());
            const PerResample levelStep = (residual - weightX * slopeStep) / weight;
            const PerResample largeStep = largeResidual / largeWeight;
            // Steps of more than one in the log-odds can overshoot.
            const PerResample damping = (levelStep.abs() + slopeStep.abs() * (weightXX / weight).sqrt()).max(1);
            slope += slopeStep / damping;
            level += levelStep / damping;
            intercept += largeStep / largeStep.abs().max(1);
        }
        return {slope, intercept};
    }

private:
    struct Bin {
        int end;
        float logOdds;
    };

    CalibrationLine m_line;
    double m_intercept;
    std::vector<Bin> m_bins;
};

/// One set of predictions, reduced to what a resample needs.
class Resampler {
public:
    Resampler(const Predictions& predictions, const Decision& decision, Resampled whom)
        : m_decision(decision), m_confusion(confusionMatrix(predictions, decision))
    {
        const auto people = groupsOf(predictions.person);
        const auto labels = scoredClasses(predictions, decision);
        std::vector<int> personOf(predictions.size());
        m_sums = Matrix(sizeOf(people), expectedColumn() + 1);
        m_entriesEach = static_cast<float>(predictions.size()) / static_cast<float>(sizeOf(people));
        for (int person = 0; person < sizeOf(people); ++person) {
            for (const int i : people[person]) {
                personOf[i] = person;
                const auto p = predictions.probabilities.row(i);
                ++m_sums(person, predictions.truth[i] * predictions.classes() + decision.classOf(p));
                for (const int label : labels) {
                    const float error = predictions.truth[i] == label ? p[label] - 1 : p[label];
                    m_sums(person, squaredErrorColumn()) += error * error;
                    m_sums(person, expectedColumn()) += p[label];
                }
            }
        }
        for (const int label : labels) {
            ScoredClass& scored = m_classes.emplace_back();
            for (const auto& entries : comparableEntries(predictions, label))
                scored.folds.push_back(rankCases(predictions, entries, personOf, label));
            if (whom == Resampled::LeftOut)
                continue;
            scored.pooled = rankCases(predictions, indices(predictions.size()), personOf, label);
            scored.calibration.emplace(scored.pooled, sweepThresholds(predictions, label));
        }
    }

    [[nodiscard]] int people() const { return m_sums.rows(); }

    /// `counts` says how often each person counts, with a column for each resample.
    void score(const Matrix& counts, std::span<Scores> scores, Seed seed) const
    {
        Matrix totals(m_sums.columns(), resampleBatch);
        simd::addProduct(totals, m_sums, counts, simd::Transposed::Left);
        const auto byClass = classScores(counts);
        Random random(seed);
        for (int resample = 0; resample < resampleBatch; ++resample) {
            Scores& own = scores[resample];
            Matrix confusion = m_confusion;
            std::copy_n(totals.column(resample).begin(), cells(), confusion.values().begin());
            own = scoreConfusion(withEmptyCellsFilled(confusion, random), m_decision);
            own[Metric::Brier] = totals(squaredErrorColumn(), resample) / view(confusion).sum();
            if (m_decision.positive >= 0 && totals(expectedColumn(), resample) > 0)
                own[Metric::ObservedOverExpected] =
                    view(confusion).row(m_decision.positive).sum() / totals(expectedColumn(), resample);
            for (const auto& [metric, values] : byClass)
                own[metric] = summarise(values.column(resample)).mean;
        }
    }

private:
    struct ScoredClass {
        std::vector<RankedCases> folds;
        RankedCases pooled;
        std::optional<CalibrationRefit> calibration;
    };

    [[nodiscard]] int cells() const { return sizeOf(m_confusion.values()); }
    [[nodiscard]] int squaredErrorColumn() const { return cells(); }
    [[nodiscard]] int expectedColumn() const { return cells() + 1; }

    /// For each metric, a row for each class and a column for each resample.
    [[nodiscard]] std::map<Metric, Matrix> classScores(const Matrix& counts) const
    {
        std::map<Metric, Matrix> found;
        const auto add = [&](Metric metric, const PerResample& values) {
            found.try_emplace(metric, 0, resampleBatch).first->second.appendRow({values.data(), resampleBatch});
        };
        for (const ScoredClass& scored : m_classes) {
            add(Metric::Auc, resampledAuc(scored.folds, counts));
            if (!scored.calibration)
                continue;
            add(Metric::PooledAuc, resampledAuc({&scored.pooled, 1}, counts));
            const auto [slopes, intercepts] = scored.calibration->refit(scored.pooled, counts);
            add(Metric::CalibrationSlope, slopes);
            if (m_decision.positive >= 0)
                add(Metric::CalibrationIntercept, intercepts);
        }
        return found;
    }

    /// What never happened in the sample never happens in a resample, so a recall with no hits would seem certain.
    /// Such a cell gets a draw from Jeffreys' prior instead, which is half a person on average.
    [[nodiscard]] Matrix withEmptyCellsFilled(Matrix confusion, Random& random) const
    {
        const int classes = confusion.rows();
        for (int truth = 0; truth < classes; ++truth) {
            const bool occurs = view(confusion).row(truth).sum() > 0;
            for (int predicted = 0; predicted < classes; ++predicted)
                if (const double draw = random.normal(); occurs && m_confusion(truth, predicted) == 0)
                    confusion(truth, predicted) = static_cast<float>(m_entriesEach * draw * draw / 2 / (classes - 1));
        }
        return confusion;
    }

    Decision m_decision;
    Matrix m_confusion;
    float m_entriesEach;
    /// For each person: the cells of the confusion matrix, the squared errors, and the sum of the probabilities.
    Matrix m_sums;
    std::vector<ScoredClass> m_classes;
};

Interval central95(const std::vector<double>& sorted)
{
    return {quantile(sorted, 0.025), quantile(sorted, 0.975)};
}

} // namespace

std::vector<std::vector<Scores>> bootstrapScores(const std::vector<const Predictions*>& sets, const Decision& decision,
                                                 Seed seed, const Progress& progress, Resampled whom)
{
    std::vector<std::optional<Resampler>> resamplers(sets.size());
    parallelFor(
        sizeOf(sets), [&](int i) { resamplers[i].emplace(*sets[i], decision, whom); }, progress.quiet());
    std::vector resamples(sets.size(), std::vector<Scores>(bootstrapResamples));
    const auto scoreBatch = [&](int batch) {
        Random random(seedFor(seed, batch));
        Matrix counts(resamplers.front()->people(), resampleBatch);
        for (int resample = 0; resample < resampleBatch; ++resample)
            for (int i = 0; i < counts.rows(); ++i)
                ++counts(random.below(counts.rows()), resample);
        if (whom == Resampled::LeftOut)
            for (float& count : counts.values())
                count = count == 0 ? 1 : 0;
        for (int i = 0; i < sizeOf(sets); ++i) {
            progress.throwIfCancelled();
            resamplers[i]->score(counts, std::span(resamples[i]).subspan(batch * resampleBatch, resampleBatch),
                                 seedFor(seed, -1 - batch));
        }
    };
    parallelFor(sets.empty() ? 0 : bootstrapResamples / resampleBatch, scoreBatch, progress);
    return resamples;
}

Interval percentileInterval(const std::vector<Scores>& resamples, Metric metric)
{
    return central95(sortedValues(valuesOfMetric(resamples, metric)));
}

BoundedScore BoundedScore::of(double value, Interval interval)
{
    if (std::isnan(value + interval.low))
        return {.value = value};
    return {value, {std::min(interval.low, value), std::max(interval.high, value)}};
}

BoundedScore Contest::corrected(Metric metric, double score) const
{
    std::vector<double> ofChoices(bootstrapResamples), optimism(bootstrapResamples);
    const auto models = indices(sizeOf(drawn));
    for (int resample = 0; resample < bootstrapResamples; ++resample) {
        const int choice =
            std::ranges::max(models, {}, [&](int model) { return std::fmax(drawn[model][resample][rankedBy], 0); });
        ofChoices[resample] = leftOut[choice][resample][metric];
        optimism[resample] = leftOut[winner][resample][metric] - ofChoices[resample];
    }
    return BoundedScore::of(score - std::fmax(summarise(optimism).mean, 0), central95(sortedValues(ofChoices)));
}

PairedDifference pairedDifference(const std::vector<Scores>& first, const std::vector<Scores>& second, Metric metric)
{
    auto differences = valuesOfMetric(first, metric);
    std::ranges::transform(differences, valuesOfMetric(second, metric), differences.begin(), std::minus());
    const auto sorted = sortedValues(differences);
    const auto smallerTail = std::min(std::ranges::upper_bound(sorted, 0.0) - sorted.begin(),
                                      sorted.end() - std::ranges::lower_bound(sorted, 0.0));
    return {central95(sorted), std::min(2.0 * (smallerTail + 1) / (sizeOf(sorted) + 1), 1.0)};
}

} // namespace nico
