#include "core/numeric/learn/trees/gradient_tree.h"

#include <Eigen/Core>

namespace nico {
namespace {

constexpr int maxBins = 255, minRowsInBin = 3;
constexpr float minHessian = 1e-3F;

} // namespace

// Through Eigen, since GCC would add the four one by one.
inline void GradientTreeGrower::Bin::add(const Bin& other, float sign)
{
    Eigen::Array4f::MapAligned(&gradient) += sign * Eigen::Array4f::MapAligned(&other.gradient);
}

GradientTreeGrower::GradientTreeGrower(const Matrix& x, int maxDepth, int minLeafRows)
    : m_maxDepth(maxDepth), m_minLeafRows(minLeafRows), m_order(indices(x.rows())), m_binsOfRow(x.rows())
{
    for (const RankedColumn& ranked : rankColumns(x)) {
        const auto counts = ranked.counts();
        const int targetRows =
            sizeOf(counts) <= maxBins ? minRowsInBin : std::max(minRowsInBin, 2 * x.rows() / (maxBins - 1) + 1);
        BinnedColumn column{m_binCount};
        std::vector<int> binOfRank, rowsInBin{0};
        for (int rank = 0; rank < sizeOf(counts); ++rank) {
            // A value that fills a bin by itself gets its own.
            if (rank > 0 && (rowsInBin.back() >= targetRows || counts[rank] >= targetRows) &&
                sizeOf(rowsInBin) < maxBins) {
                column.thresholds.push_back(ranked.between(rank - 1, rank));
                rowsInBin.push_back(0);
            }
            rowsInBin.back() += counts[rank];
            binOfRank.push_back(sizeOf(rowsInBin) - 1);
        }
        column.defaultBin = argMax(rowsInBin);
        for (const auto rank : ranked.ranks)
            column.binOfRow.push_back(binOfRank[rank]);
        m_binCount += sizeOf(rowsInBin);
        m_columns.push_back(std::move(column));
    }
    std::vector<int> lengths(x.rows());
    for (const BinnedColumn& column : m_columns)
        for (int r = 0; r < x.rows(); ++r)
            lengths[r] += column.binOfRow[r] != column.defaultBin;
    std::ranges::stable_sort(m_order, {}, [&](int r) { return lengths[r]; });
    m_rowBins.resize(std::accumulate(lengths.begin(), lengths.end(), size_t()));
    std::uint32_t* next = m_rowBins.data();
    for (const int r : m_order) {
        m_binsOfRow[r] = {next, static_cast<size_t>(lengths[r])};
        for (const BinnedColumn& column : m_columns)
            if (column.binOfRow[r] != column.defaultBin)
                *next++ = column.firstBin + column.binOfRow[r];
    }
}

GradientTreeGrower::Histogram GradientTreeGrower::histogramOf(std::span<const int> rows,
                                                              const std::vector<GradientPair>& gradients,
                                                              bool totalOnly) const
{
    std::vector<Bin> bins(totalOnly ? 0 : m_binCount);
    // A vector store could alias the container, which would then be read again for each bin.
    Bin* const all = bins.data();
    double gradient = 0, hessian = 0;
    for (const int r : rows) {
        const Bin row{gradients[r].gradient, gradients[r].hessian, 1};
        gradient += row.gradient;
        hessian += row.hessian;
        if (!totalOnly)
            for (const auto bin : m_binsOfRow[r])
                all[bin].add(row);
    }
    return {std::move(bins),
            {static_cast<float>(gradient), static_cast<float>(hessian), static_cast<float>(rows.size())}};
}

GradientTreeGrower::Split GradientTreeGrower::bestSplit(Histogram& histogram) const
{
    const Bin total = histogram.total;
    const auto minRows = static_cast<float>(m_minLeafRows);
    const float parentScore = total.gradient * total.gradient / std::max(total.hessian, minHessian);
    Split best;
    for (int c = 0; c < sizeOf(m_columns); ++c) {
        const BinnedColumn& column = m_columns[c];
        const Bin* bins = &histogram.bins[column.firstBin];
        // Each threshold is reached from the side that does not pass the default bin.
        const auto consider = [&](const Bin& side, int threshold) {
            const float otherGradient = total.gradient - side.gradient, otherHessian = total.hessian - side.hessian;
            const float numerator =
                side.gradient * side.gradient * otherHessian + otherGradient * otherGradient * side.hessian;
            if (numerator > (best.gain + parentScore) * side.hessian * otherHessian &&
                std::min(side.rows, total.rows - side.rows) >= minRows &&
                std::min(side.hessian, otherHessian) >= minHessian)
                best = {.column = c, .bin = threshold, .gain = numerator / (side.hessian * otherHessian) - parentScore};
        };
        Bin side;
        for (int bin = 0; bin < column.defaultBin; ++bin) {
            side.add(bins[bin]);
            consider(side, bin);
        }
        side = {};
        for (int bin = sizeOf(column.thresholds); bin > column.defaultBin; --bin) {
            side.add(bins[bin]);
            consider(side, bin - 1);
        }
    }
    return best;
}

Tree GradientTreeGrower::grow(const std::vector<GradientPair>& gradients, std::span<float> leafValues,
                              std::span<float> importances)
{
    struct Pending {
        int index;
        std::span<int> rows;
        int depth;
        Histogram histogram;
    };
    std::vector<int> order = m_order, spare(order.size());
    Tree tree{{Tree::Node{}}, Matrix(0, 1)};
    std::vector<Pending> pending;
    pending.push_back({0, order, 0, histogramOf(order, gradients, false)});
    while (!pending.empty()) {
        Pending node = std::move(pending.back());
        pending.pop_back();
        const Split split = node.depth < m_maxDepth ? bestSplit(node.histogram) : Split();
        if (split.column < 0) {
            const std::array step{-node.histogram.total.gradient / std::max(node.histogram.total.hessian, minHessian)};
            tree.nodes[node.index].next = tree.leaves.rows();
            tree.leaves.appendRow(step);
            for (const int r : node.rows)
                leafValues[r] = step[0];
            continue;
        }
        const BinnedColumn& column = m_columns[split.column];
        importances[split.column] += split.gain;
        const int left = sizeOf(tree.nodes);
        tree.nodes[node.index] = {.feature = split.column, .threshold = column.thresholds[split.bin], .next = left};
        tree.nodes.resize(left + 2);
        const size_t leftRows =
            partitionInOrder(node.rows, std::span(spare), [&](int r) { return column.binOfRow[r] <= split.bin; });

        // Histogram subtraction: only the smaller child is counted; the larger is what is left of the parent.
        Pending small{left, node.rows.first(leftRows), node.depth + 1},
            large{left + 1, node.rows.subspan(leftRows), node.depth + 1};
        if (small.rows.size() > large.rows.size())
            std::swap(small, large);
        small.histogram = histogramOf(small.rows, gradients, small.depth == m_maxDepth);
        large.histogram = std::move(node.histogram);
        large.histogram.total.add(small.histogram.total, -1);
        for (size_t bin = 0; bin < small.histogram.bins.size(); ++bin)
            large.histogram.bins[bin].add(small.histogram.bins[bin], -1);
        pending.push_back(std::move(small));
        pending.push_back(std::move(large));
    }
    return tree;
}

} // namespace nico
