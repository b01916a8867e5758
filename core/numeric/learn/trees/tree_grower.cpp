#include "core/numeric/learn/trees/tree_grower.h"

#include "core/numeric/learn/trees/rank_set.h"
#include "core/numeric/random.h"

#include <boost/container/small_vector.hpp>

#include <cmath>

namespace nico {
namespace {

double xLogX(double weight)
{
    return weight > 0 ? weight * std::log(weight) : 0;
}

std::span<const double> xLogXTable()
{
    static const std::vector<double> table = [] {
        std::vector<double> values(1 << 16);
        for (int i = 0; i < sizeOf(values); ++i)
            values[i] = xLogX(i);
        return values;
    }();
    return table;
}

/// `FixedClasses` is 2 for the usual case, so that the loops over classes unroll, or 0 for any number.
/// `Weight` is `int` where all weights are whole, which makes sums quicker and lets a table give the logarithms.
template <int FixedClasses, class Weight>
class TreeGrower {
public:
    TreeGrower(const std::vector<RankedColumn>& columns, const TrainingSet& training, std::span<const float> rowWeights,
               const TreeOptions& options, Seed seed)
        : m_columns(columns), m_classes(training.classes()), m_options(options), m_random(seed),
          m_features(indices(sizeOf(columns))), m_total(noWeights()),
          m_xLogX(options.entropy ? xLogXTable() : std::span<const double>())
    {
        for (int r = 0; r < sizeOf(rowWeights); ++r)
            if (rowWeights[r] > 0)
                m_rows.push_back({r, training.y[r], static_cast<RowWeight>(rowWeights[r])});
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
            importances[m_best.feature] += m_best.purity - purityOfSplit(noWeights());
            const int left = sizeOf(tree.nodes);
            tree.nodes[node.index] = {.feature = m_best.feature,
                                      .threshold = m_columns[m_best.feature].between(m_best.low, m_best.high),
                                      .next = left};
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
    using RowWeight = std::conditional_t<std::is_integral_v<Weight>, int, float>;
    using ByClass =
        std::conditional_t<FixedClasses == 2, std::array<Weight, 2>, boost::container::small_vector<Weight, 8>>;
    struct Row {
        int index;
        int label;
        RowWeight weight;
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

    [[nodiscard]] ByClass noWeights() const
    {
        if constexpr (FixedClasses == 2)
            return {};
        else
            return ByClass(m_classes);
    }

    void findSplit(Pending& node)
    {
        m_best = {};
        std::ranges::fill(m_total, 0);
        for (const Row& row : node.rows)
            m_total[row.label] += row.weight;
        m_totalWeight = std::accumulate(m_total.begin(), m_total.end(), Weight());
        const bool isPure = std::ranges::count(m_total, 0) == classes() - 1;
        const bool isAtMaxDepth = m_options.maxDepth > 0 && node.depth >= m_options.maxDepth;
        if (isPure || isAtMaxDepth || sizeOf(node.rows) < 2 * m_options.minLeafRows)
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
        const RankedColumn& column = m_columns[feature];
        if constexpr (FixedClasses == 2)
            if (column.distinct.size() == 2)
                return scanTwoValues(feature, column, rows);
        const size_t stride = classes() + 1;
        m_bins.resize(std::max(m_bins.size(), column.distinct.size() * stride));
        Weight* bins = m_bins.data();
        m_ranks.fill(column.distinct.size(), rows, [=, ranks = column.ranks.data()](Row row) {
            const std::uint32_t rank = ranks[row.index];
            bins[rank * stride] += 1;
            bins[rank * stride + 1 + row.label] += row.weight;
            return rank;
        });
        ByClass left = noWeights();
        int leftRows = 0, previous = 0, values = 0;
        m_ranks.drain([&](int rank) {
            consider({feature, previous, rank}, left, leftRows, sizeOf(rows));
            Weight* bin = bins + rank * stride;
            leftRows += static_cast<int>(std::exchange(bin[0], 0));
            for (int k = 0; k < classes(); ++k)
                left[k] += std::exchange(bin[1 + k], 0);
            previous = rank;
            ++values;
        });
        return values > 1;
    }

    // One-hot columns are the commonest kind, and summing into two bins in memory would stall on every row.
    bool scanTwoValues(int feature, const RankedColumn& column, std::span<const Row> rows)
    {
        // Ranks and labels are 0 or 1 here, so multiplying by them selects with no branch.
        int highRows = 0;
        Weight lowWeight = 0, lowClassOne = 0;
        for (const Row& row : rows) {
            const auto rank = static_cast<int>(column.ranks[row.index]);
            const Weight weight = row.weight * static_cast<RowWeight>(1 - rank);
            highRows += rank;
            lowWeight += weight;
            lowClassOne += weight * row.label;
        }
        if (highRows == 0 || highRows == sizeOf(rows))
            return false;
        consider({feature, 0, 1}, {lowWeight - lowClassOne, lowClassOne}, sizeOf(rows) - highRows, sizeOf(rows));
        return true;
    }

    void consider(Split split, const ByClass& left, int leftRows, int allRows)
    {
        if (std::min(leftRows, allRows - leftRows) < m_options.minLeafRows)
            return;
        split.purity = purityOfSplit(left);
        if (split.purity > m_best.purity)
            m_best = split;
    }

    [[nodiscard]] double cachedXLogX(Weight weight) const
    {
        if constexpr (std::is_integral_v<Weight>)
            if (weight < sizeOf(m_xLogX))
                return m_xLogX[weight];
        return xLogX(weight);
    }

    /// Minus the weighted impurity of the two sides, up to a constant of the node.
    [[nodiscard]] double purityOfSplit(const ByClass& inLeft) const
    {
        Weight leftWeight = 0;
        double left = 0, right = 0;
        for (int k = 0; k < classes(); ++k) {
            const Weight inRight = m_total[k] - inLeft[k];
            leftWeight += inLeft[k];
            left += m_options.entropy ? cachedXLogX(inLeft[k]) : 1.0 * inLeft[k] * inLeft[k];
            right += m_options.entropy ? cachedXLogX(inRight) : 1.0 * inRight * inRight;
        }
        const Weight rightWeight = m_totalWeight - leftWeight;
        if (m_options.entropy)
            return left + right - cachedXLogX(leftWeight) - cachedXLogX(rightWeight);
        return left / std::max<double>(leftWeight, 1e-30) + right / std::max<double>(rightWeight, 1e-30);
    }

    const std::vector<RankedColumn>& m_columns;
    int m_classes;
    TreeOptions m_options;
    Random m_random;
    std::vector<int> m_features;
    std::vector<Row> m_rows, m_spare;
    /// For each rank, its rows and its weight by class. All zero between scans.
    std::vector<Weight> m_bins;
    RankSet m_ranks;
    ByClass m_total;
    Weight m_totalWeight = 0;
    std::span<const double> m_xLogX;
    Split m_best;
};

} // namespace

TreeOptions TreeOptions::from(const Settings& settings)
{
    return {.entropy = settings.text("criterion") == "entropy",
            .maxDepth = settings.integer("depth"),
            .minLeafRows = std::max(settings.integer("leaf_rows"), 1)};
}

Tree growTree(const std::vector<RankedColumn>& columns, const TrainingSet& training, std::span<const float> rowWeights,
              const TreeOptions& options, Seed seed, std::span<float> importances)
{
    const auto growWith = [&]<class Weight>(Weight) {
        if (training.classes() == 2)
            return TreeGrower<2, Weight>(columns, training, rowWeights, options, seed).grow(importances);
        return TreeGrower<0, Weight>(columns, training, rowWeights, options, seed).grow(importances);
    };
    // Small enough that no sum of them overflows.
    const auto isInteger = [maxWeight = 1e9F / sizeOf(rowWeights)](float weight) {
        return weight < maxWeight && weight == static_cast<float>(static_cast<int>(weight));
    };
    return std::ranges::all_of(rowWeights, isInteger) ? growWith(0) : growWith(0.0);
}

std::vector<float> rowWeightsOf(const TrainingSet& training)
{
    return pick(training.classWeights, training.y);
}

} // namespace nico
