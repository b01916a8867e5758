#include "core/numeric/evaluate/bootstrap.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/networks/simd_network.h"
#include "core/numeric/parallel.h"
#include "core/numeric/random.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

/// Resamples are taken a batch at a time, side by side in memory, so that one pass over the rows serves them all.
constexpr int resampleBatch = 100;
using PerResample = Eigen::Array<float, 1, resampleBatch>;

/// One set of predictions, reduced to what a resample needs.
class Resampler {
public:
    Resampler(const Predictions& predictions, const Decision& decision)
        : m_decision(decision), m_classes(predictions.classes())
    {
        const auto people = groupsOf(predictions.person);
        std::vector<int> personOf(predictions.size());
        m_sums = Matrix(sizeOf(people), influenceColumn() + 1);
        for (int person = 0; person < sizeOf(people); ++person) {
            for (const int i : people[person]) {
                personOf[i] = person;
                const int predicted = decision.classOf(predictions.probabilities.row(i));
                ++m_sums(person, predictions.truth[i] * m_classes + predicted);
            }
        }
        std::vector<double> slopes;
        for (const int label : scoredClasses(predictions, decision)) {
            const CalibrationLine line = fitCalibrationLine(sweepThresholds(predictions, label));
            slopes.push_back(line.slope);
            addClass(predictions, personOf, label, line);
        }
        m_slopes = summarise(slopes);
    }

    [[nodiscard]] int people() const { return m_sums.rows(); }

    /// `counts` says how often each person was drawn, with a column for each resample.
    void score(const Matrix& counts, std::span<Scores> scores) const
    {
        Matrix totals(m_sums.columns(), resampleBatch);
        simd::addProduct(totals, m_sums, counts, simd::Transposed::Left);
        std::vector<std::vector<double>> aucs(resampleBatch);
        for (const auto& cases : m_cases) {
            const PerResample area = aucOf(cases, counts);
            for (int resample = 0; resample < resampleBatch; ++resample)
                aucs[resample].push_back(area[resample]);
        }
        for (int resample = 0; resample < resampleBatch; ++resample) {
            Matrix confusion(m_classes, m_classes);
            std::copy_n(totals.column(resample).begin(), cells(), confusion.values().begin());
            scores[resample] = scoreConfusion(confusion, m_decision);
            scores[resample][Metric::Auc] = summarise(aucs[resample]).mean;
            scores[resample][Metric::Brier] = totals(squaredErrorColumn(), resample) / view(confusion).sum();
            scores[resample][Metric::CalibrationSlope] =
                m_slopes.mean + totals(influenceColumn(), resample) / m_slopes.count;
        }
    }

private:
    struct Case {
        float probability;
        int person;
        bool isPositive;
        float count;
    };

    [[nodiscard]] int cells() const { return m_classes * m_classes; }
    [[nodiscard]] int squaredErrorColumn() const { return cells(); }
    [[nodiscard]] int influenceColumn() const { return cells() + 1; }

    void addClass(const Predictions& predictions, const std::vector<int>& personOf, int label,
                  const CalibrationLine& line)
    {
        std::vector<Case>& cases = m_cases.emplace_back();
        for (int i = 0; i < predictions.size(); ++i) {
            const float p = predictions.probabilities(i, label);
            const bool isPositive = predictions.truth[i] == label;
            const float error = isPositive ? p - 1 : p;
            m_sums(personOf[i], squaredErrorColumn()) += error * error;
            if (!std::isnan(line.slope))
                m_sums(personOf[i], influenceColumn()) += line.influence(p, isPositive);
            // Neighbours that are the same case, as a session's rows often are, become one.
            if (!cases.empty() && cases.back().probability == p && cases.back().person == personOf[i] &&
                cases.back().isPositive == isPositive)
                ++cases.back().count;
            else
                cases.push_back({.probability = p, .person = personOf[i], .isPositive = isPositive, .count = 1});
        }
        std::ranges::sort(cases, {}, &Case::probability);
    }

    /// By the Mann-Whitney count: each positive earns the negatives below it, and half of those tied with it.
    static PerResample aucOf(const std::vector<Case>& cases, const Matrix& counts)
    {
        PerResample area = PerResample::Zero(), positives = area, negatives = area, tiedCredit;
        for (auto tie = cases.begin(); tie != cases.end();) {
            const auto end = std::find_if(tie, cases.end(),
                                          [&](const Case& other) { return other.probability != tie->probability; });
            const auto weightOf = [&](const Case& one) {
                return one.count * Eigen::Map<const PerResample>(counts.row(one.person).data());
            };
            const bool untied = end - tie == 1;
            if (!untied)
                tiedCredit = negatives;
            for (const Case& one : std::span(tie, end))
                if (!one.isPositive)
                    negatives += weightOf(one);
            if (!untied)
                tiedCredit = (tiedCredit + negatives) / 2;
            for (const Case& one : std::span(tie, end)) {
                if (one.isPositive) {
                    positives += weightOf(one);
                    area += weightOf(one) * (untied ? negatives : tiedCredit);
                }
            }
            tie = end;
        }
        return area / (positives * negatives);
    }

    Decision m_decision;
    int m_classes;
    /// For each person: the cells of the confusion matrix, the squared errors, and the influence on the calibration
    /// slope.
    Matrix m_sums;
    /// For each class that is scored, by rising probability.
    std::vector<std::vector<Case>> m_cases;
    Summary m_slopes;
};

Interval central95(const std::vector<double>& sorted)
{
    return {quantile(sorted, 0.025), quantile(sorted, 0.975)};
}

} // namespace

std::vector<std::vector<Scores>> bootstrapScores(const std::vector<const Predictions*>& sets, const Decision& decision,
                                                 Seed seed, const Progress& progress)
{
    std::vector<std::optional<Resampler>> resamplers(sets.size());
    parallelFor(
        sizeOf(sets), [&](int i) { resamplers[i].emplace(*sets[i], decision); }, progress.quiet());
    std::vector resamples(sets.size(), std::vector<Scores>(bootstrapResamples));
    const auto scoreBatch = [&](int batch) {
        Random random(seedFor(seed, batch));
        Matrix counts(resamplers.front()->people(), resampleBatch);
        for (int resample = 0; resample < resampleBatch; ++resample)
            for (int i = 0; i < counts.rows(); ++i)
                ++counts(random.below(counts.rows()), resample);
        for (int i = 0; i < sizeOf(sets); ++i) {
            progress.throwIfCancelled();
            resamplers[i]->score(counts, std::span(resamples[i]).subspan(batch * resampleBatch, resampleBatch));
        }
    };
    parallelFor(sets.empty() ? 0 : bootstrapResamples / resampleBatch, scoreBatch, progress);
    return resamples;
}

Interval percentileInterval(const std::vector<Scores>& resamples, Metric metric)
{
    return central95(sortedValues(valuesOfMetric(resamples, metric)));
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
