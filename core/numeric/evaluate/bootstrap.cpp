#include "core/numeric/evaluate/bootstrap.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/networks/simd_network.h"
#include "core/numeric/parallel.h"
#include "core/numeric/random.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

/// Resamples are taken a batch at a time, side by side in memory, so that one pass over the rows serves them all.
constexpr int drawsAtOnce = 100;
using ByDraw = Eigen::Array<float, 1, drawsAtOnce>;

/// One set of predictions, reduced to what a resample needs.
class Resampler {
public:
    Resampler(const Predictions& predictions, const Decision& decision)
        : m_decision(decision), m_classes(predictions.classes())
    {
        const auto people = groupsOf(predictions.person);
        std::vector<int> personOf(predictions.size());
        m_sums = Matrix(sizeOf(people), cells() + 2);
        for (int person = 0; person < sizeOf(people); ++person) {
            for (const int i : people[person]) {
                personOf[i] = person;
                ++m_sums(person, predictions.truth[i] * m_classes + decision.classOf(predictions.probabilities.row(i)));
            }
        }
        std::vector<double> slopes;
        const auto labels = judgedClasses(predictions, decision);
        for (const int label : labels) {
            const Sweep sweep = sweepThresholds(predictions, label);
            const CalibrationLine line = fitCalibrationLine(sweep);
            slopes.push_back(line.slope);
            std::vector<Case> cases;
            for (int i = 0; i < predictions.size(); ++i) {
                const float p = predictions.probabilities(i, label);
                const bool happened = predictions.truth[i] == label;
                m_sums(personOf[i], cells()) += (p - happened) * (p - happened);
                m_sums(personOf[i], cells() + 1) += std::isnan(line.slope) ? 0 : line.influence(p, happened);
                // Neighbours that are the same case, as a session's rows often are, become one.
                if (!cases.empty() && cases.back().probability == p && cases.back().person == personOf[i] &&
                    cases.back().happened == happened)
                    ++cases.back().count;
                else
                    cases.push_back({p, personOf[i], happened, 1});
            }
            std::ranges::sort(cases, {}, &Case::probability);
            m_cases.push_back(std::move(cases));
        }
        m_slopes = summarise(slopes);
    }

    [[nodiscard]] int people() const { return m_sums.rows(); }

    /// `counts` says how often each person was drawn, with a column for each resample.
    void score(const Matrix& counts, std::span<Scores> scores) const
    {
        Matrix totals(m_sums.columns(), drawsAtOnce);
        simd::addProduct(totals, m_sums, counts, simd::Transposed::Left);
        std::vector<std::vector<double>> areas(drawsAtOnce);
        for (const auto& cases : m_cases) {
            const ByDraw area = areaUnder(cases, counts);
            for (int draw = 0; draw < drawsAtOnce; ++draw)
                areas[draw].push_back(area[draw]);
        }
        for (int draw = 0; draw < drawsAtOnce; ++draw) {
            Matrix confusion(m_classes, m_classes);
            std::copy_n(totals.column(draw).begin(), cells(), confusion.values().begin());
            scores[draw] = scoreConfusion(confusion, m_decision);
            scores[draw][Metric::Auc] = summarise(areas[draw]).mean;
            scores[draw][Metric::Brier] = totals(cells(), draw) / view(confusion).sum();
            scores[draw][Metric::CalibrationSlope] = m_slopes.mean + totals(cells() + 1, draw) / m_slopes.count;
        }
    }

private:
    struct Case {
        float probability;
        int person;
        bool happened;
        float count;
    };

    [[nodiscard]] int cells() const { return m_classes * m_classes; }

    static ByDraw areaUnder(const std::vector<Case>& cases, const Matrix& counts)
    {
        ByDraw area = ByDraw::Zero(), positives = area, negatives = area, before;
        for (auto tie = cases.begin(); tie != cases.end();) {
            const auto end = std::find_if(tie, cases.end(),
                                          [&](const Case& other) { return other.probability != tie->probability; });
            const auto drawn = [&](const Case& one) {
                return one.count * Eigen::Map<const ByDraw>(counts.row(one.person).data());
            };
            const bool alone = end - tie == 1;
            if (!alone)
                before = negatives;
            for (const Case& one : std::span(tie, end))
                if (!one.happened)
                    negatives += drawn(one);
            if (!alone)
                before = (before + negatives) / 2;
            for (const Case& one : std::span(tie, end)) {
                if (one.happened) {
                    positives += drawn(one);
                    area += drawn(one) * (alone ? negatives : before);
                }
            }
            tie = end;
        }
        return area / (positives * negatives);
    }

    Decision m_decision;
    int m_classes;
    /// For each person: the cells of the confusion matrix, the squared errors, and the pull on the calibration slope.
    Matrix m_sums;
    /// For each class that is judged, by rising probability.
    std::vector<std::vector<Case>> m_cases;
    Summary m_slopes;
};

Interval middleOf(const std::vector<double>& sorted)
{
    return {quantile(sorted, 0.025), quantile(sorted, 0.975)};
}

std::vector<double> valuesIn(const std::vector<Scores>& draws, Metric metric)
{
    std::vector<double> values(draws.size());
    std::ranges::transform(draws, values.begin(), [&](const Scores& scores) { return scores[metric]; });
    return values;
}

} // namespace

std::vector<std::vector<Scores>> resampleScores(const std::vector<const Predictions*>& sets, const Decision& decision,
                                                Seed seed, const Progress& progress)
{
    std::vector<std::optional<Resampler>> resamplers(sets.size());
    parallelFor(
        sizeOf(sets), [&](int i) { resamplers[i].emplace(*sets[i], decision); }, progress.quiet());
    std::vector draws(sets.size(), std::vector<Scores>(bootstrapDraws));
    const auto drawBatch = [&](int batch) {
        Random random(seedFor(seed, batch));
        Matrix counts(resamplers.front()->people(), drawsAtOnce);
        for (int draw = 0; draw < drawsAtOnce; ++draw)
            for (int i = 0; i < counts.rows(); ++i)
                ++counts(random.below(counts.rows()), draw);
        for (int i = 0; i < sizeOf(sets); ++i) {
            progress.throwIfCancelled();
            resamplers[i]->score(counts, std::span(draws[i]).subspan(batch * drawsAtOnce, drawsAtOnce));
        }
    };
    parallelFor(sets.empty() ? 0 : bootstrapDraws / drawsAtOnce, drawBatch, progress);
    return draws;
}

Interval intervalOf(const std::vector<Scores>& draws, Metric metric)
{
    return middleOf(sortedValues(valuesIn(draws, metric)));
}

PairedDifference pairedDifference(const std::vector<Scores>& first, const std::vector<Scores>& second, Metric metric)
{
    auto differences = valuesIn(first, metric);
    std::ranges::transform(differences, valuesIn(second, metric), differences.begin(), std::minus());
    const auto sorted = sortedValues(differences);
    const auto smallerTail = std::min(std::ranges::upper_bound(sorted, 0.0) - sorted.begin(),
                                      sorted.end() - std::ranges::lower_bound(sorted, 0.0));
    return {middleOf(sorted), std::min(2.0 * (smallerTail + 1) / (sizeOf(sorted) + 1), 1.0)};
}

} // namespace nico
