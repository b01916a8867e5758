#include "core/learn/tree_grower.h"

#include "core/base/random.h"

#include <cmath>

namespace nico {
namespace {

/// w ln w. Weights are mostly small whole numbers, for which a table saves the logarithm.
double weightTimesLog(double weight)
{
    static const std::vector<double> table = [] {
        std::vector<double> values(1 << 14);
        for (int i = 1; i < sizeOf(values); ++i)
            values[i] = i * std::log(i);
        return values;
    }();
    const auto whole = static_cast<size_t>(std::max(weight, 0.0));
    if (static_cast<double>(whole) == weight && whole < table.size())
        return table[whole];
    return weight > 0 ? weight * std::log(weight) : 0;
}

/// `FixedClasses` is 2 for the usual case, so that the loops over classes unroll, or 0 for any number.
template <int FixedClasses>
class TreeGrower {
public:
    TreeGrower(const std::vector<RankedColumn>& columns, const TrainingSet& training, std::span<const float> rowWeights,
               const TreeOptions& options, Seed seed)
        : m_columns(columns), m_classes(training.classes()), m_options(options), m_random(seed),
          m_features(indices(sizeOf(columns))), m_total(m_classes), m_left(m_classes)
    {
        for (int r = 0; r < sizeOf(rowWeights); ++r)
            if (rowWeights[r] > 0)
                m_rows.push_back({r, training.y[r], rowWeights[r]});
        m_keys.resize(m_rows.size());
        m_spare.resize(m_rows.size());
    }

    Tree grow(std::span<float> importances)
    {
        Tree tree{{Tree::Node{}}, Matrix(0, classes())};
        std::vector<Pending> pending{{0, m_rows, 0, 0}};
        std::vector<float> shares(classes());
        while (!pending.empty()) {
            Pending node = pending.back();
            pending.pop_back();
            findSplit(node);
            if (m_best.feature < 0) {
                std::ranges::transform(m_total, shares.begin(), [&](double weight) { return weight / m_totalWeight; });
                tree.nodes[node.index].next = tree.leaves.rows();
                tree.leaves.appendRow(shares);
                continue;
            }
            std::ranges::fill(m_left, 0);
            importances[m_best.feature] += m_best.purity - purityOfSplit();
            const int left = sizeOf(tree.nodes);
            tree.nodes[node.index] = {m_best.feature, m_columns[m_best.feature].between(m_best.low, m_best.high), left};
            tree.nodes.resize(left + 2);
            const size_t leftRows =
                partitionInOrder(node.rows, std::span(m_spare),
                                 [ranks = m_columns[m_best.feature].ranks.data(), low = m_best.low](Row row) {
                                     return static_cast<int>(ranks[row.index]) <= low;
                                 });
            pending.push_back({left + 1, node.rows.subspan(leftRows), node.depth + 1, node.constantFeatures});
            pending.push_back({left, node.rows.first(leftRows), node.depth + 1, node.constantFeatures});
        }
        return tree;
    }

private:
    struct Row {
        int index;
        int label;
        float weight;
    };
    struct Pending {
        int index;
        std::span<Row> rows;
        int depth;
        /// So many at the front of `m_features` are known to be constant here, and so in every node below.
        int constantFeatures;
    };
    struct Split {
        int feature = -1;
        int low = 0;
        int high = 0;
        double purity = -std::numeric_limits<double>::infinity();
    };

    [[nodiscard]] int classes() const { return FixedClasses > 0 ? FixedClasses : m_classes; }

    void findSplit(Pending& node)
    {
        m_best = {};
        std::ranges::fill(m_total, 0);
        for (const Row& row : node.rows)
            m_total[row.label] += row.weight;
        m_totalWeight = std::accumulate(m_total.begin(), m_total.end(), 0.0);
        if (std::ranges::count(m_total, 0) == classes() - 1 || sizeOf(node.rows) < 2 * m_options.minLeafRows ||
            (m_options.maxDepth > 0 && node.depth >= m_options.maxDepth))
            return;
        // As in scikit-learn, constant features count as drawn, and the search goes on until one can split.
        const int featureCount = sizeOf(m_features);
        const int wanted = m_options.featuresPerSplit > 0 ? m_options.featuresPerSplit : featureCount;
        int undrawnConstants = node.constantFeatures;
        int untried = featureCount - node.constantFeatures;
        for (int drawn = 0; untried > 0 && (drawn < wanted || m_best.feature < 0); ++drawn) {
            const int draw = m_random.below(undrawnConstants + untried) - undrawnConstants;
            if (draw < 0) {
                --undrawnConstants;
                continue;
            }
            int& feature = m_features[node.constantFeatures + draw];
            --untried;
            if (scan(feature, node.rows))
                std::swap(feature, m_features[node.constantFeatures + untried]);
            else
                std::swap(feature, m_features[node.constantFeatures++]);
        }
    }

    /// Tries every threshold of one feature. False if the feature is constant on these rows.
    bool scan(int feature, std::span<const Row> rows)
    {
        std::ranges::fill(m_left, 0);
        const RankedColumn& column = m_columns[feature];
        if (column.distinct.size() == 2)
            return scanTwoValues(feature, column, rows);
        return column.distinct.size() <= 4 * rows.size() ? scanByCounting(feature, column, rows)
                                                         : scanBySorting(feature, column, rows);
    }

    // One-hot columns are the commonest kind, and summing into two bins in memory would stall on every row.
    bool scanTwoValues(int feature, const RankedColumn& column, std::span<const Row> rows)
    {
        if constexpr (FixedClasses != 2) {
            return scanByCounting(feature, column, rows);
        } else {
            int highRows = 0;
            double lowWeight = 0, lowSecond = 0;
            for (const Row& row : rows) {
                const auto rank = static_cast<int>(column.ranks[row.index]);
                const double weight = row.weight * static_cast<float>(1 - rank);
                highRows += rank;
                lowWeight += weight;
                lowSecond += weight * row.label;
            }
            if (highRows == 0 || highRows == sizeOf(rows))
                return false;
            m_left[0] = lowWeight - lowSecond;
            m_left[1] = lowSecond;
            consider(feature, 0, 1, sizeOf(rows) - highRows, sizeOf(rows));
            return true;
        }
    }

    bool scanByCounting(int feature, const RankedColumn& column, std::span<const Row> rows)
    {
        const int stride = classes() + 1;
        m_bins.resize(std::max(m_bins.size(), column.distinct.size() * stride));
        std::uint32_t lowest = UINT32_MAX, highest = 0;
        for (const Row& row : rows) {
            const std::uint32_t rank = column.ranks[row.index];
            double* bin = &m_bins[size_t{rank} * stride];
            bin[0] += 1;
            bin[1 + row.label] += row.weight;
            lowest = std::min(lowest, rank);
            highest = std::max(highest, rank);
        }
        int leftRows = 0, previous = 0;
        for (std::uint32_t rank = lowest; rank <= highest; ++rank) {
            double* bin = &m_bins[size_t{rank} * stride];
            if (bin[0] == 0)
                continue;
            consider(feature, previous, rank, leftRows, sizeOf(rows));
            leftRows += static_cast<int>(std::exchange(bin[0], 0));
            for (int k = 0; k < classes(); ++k)
                m_left[k] += std::exchange(bin[1 + k], 0);
            previous = rank;
        }
        return lowest < highest;
    }

    bool scanBySorting(int feature, const RankedColumn& column, std::span<const Row> rows)
    {
        const auto keys = std::span(m_keys).first(rows.size());
        bool varies = false;
        for (size_t i = 0; i < rows.size(); ++i) {
            keys[i] = std::uint64_t{column.ranks[rows[i].index]} << 32 | i;
            varies |= keys[i] >> 32 != keys[0] >> 32;
        }
        if (!varies)
            return false;
        sortKeys(keys);
        for (int i = 0; i + 1 < sizeOf(keys); ++i) {
            const Row& row = rows[keys[i] & 0xFFFF'FFFF];
            m_left[row.label] += row.weight;
            if (keys[i] >> 32 != keys[i + 1] >> 32)
                consider(feature, keys[i] >> 32, keys[i + 1] >> 32, i + 1, sizeOf(rows));
        }
        return true;
    }

    void consider(int feature, int low, int high, int leftRows, int allRows)
    {
        if (std::min(leftRows, allRows - leftRows) < m_options.minLeafRows)
            return;
        const double purity = purityOfSplit();
        if (purity > m_best.purity)
            m_best = {feature, low, high, purity};
    }

    /// Minus the weighted impurity of the two sides, up to a constant of the node.
    [[nodiscard]] double purityOfSplit() const
    {
        double leftWeight = 0, left = 0, right = 0;
        for (int k = 0; k < classes(); ++k) {
            const double inLeft = m_left[k], inRight = m_total[k] - inLeft;
            leftWeight += inLeft;
            left += m_options.entropy ? weightTimesLog(inLeft) : inLeft * inLeft;
            right += m_options.entropy ? weightTimesLog(inRight) : inRight * inRight;
        }
        const double rightWeight = m_totalWeight - leftWeight;
        if (m_options.entropy)
            return left + right - weightTimesLog(leftWeight) - weightTimesLog(rightWeight);
        return left / std::max(leftWeight, 1e-30) + right / std::max(rightWeight, 1e-30);
    }

    const std::vector<RankedColumn>& m_columns;
    int m_classes;
    TreeOptions m_options;
    Random m_random;
    std::vector<int> m_features;
    std::vector<Row> m_rows, m_spare;
    std::vector<std::uint64_t> m_keys;
    /// For each rank, its rows and its weight by class. All zero between scans.
    std::vector<double> m_bins;
    std::vector<double> m_total, m_left;
    double m_totalWeight = 0;
    Split m_best;
};

} // namespace

TreeOptions TreeOptions::from(const Settings& settings)
{
    return {settings.text("criterion") == "entropy", settings.whole("depth"), std::max(settings.whole("leaf_rows"), 1)};
}

Tree growTree(const std::vector<RankedColumn>& columns, const TrainingSet& training, std::span<const float> rowWeights,
              const TreeOptions& options, Seed seed, std::span<float> importances)
{
    if (training.classes() == 2)
        return TreeGrower<2>(columns, training, rowWeights, options, seed).grow(importances);
    return TreeGrower<0>(columns, training, rowWeights, options, seed).grow(importances);
}

std::vector<float> rowWeightsOf(const TrainingSet& training)
{
    return pick(training.classWeights, training.y);
}

} // namespace nico
