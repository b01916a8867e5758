#include "core/numeric/evaluate/tree_shapley.h"

#include "core/numeric/bits.h"
#include "core/numeric/eigen_view.h"
#include "core/numeric/parallel.h"

#include <array>

namespace nico {
namespace {

/// Rows go down a tree together, with a bit for each.
using RowSet = std::uint64_t;
constexpr int rowsInSet = 64;

/// Encoded rows, of which at most `rowsInSet` go together.
class RowGroup {
public:
    RowGroup(const Matrix& encoded, int first)
        : m_encoded(encoded), m_first(first), m_size(std::min(rowsInSet, encoded.rows() - first))
    {
    }

    [[nodiscard]] RowSet all() const { return lowBits(m_size); }
    [[nodiscard]] RowSet above(const Tree::Node& split) const
    {
        RowSet rows = 0;
        for (int i = 0; i < m_size; ++i)
            rows |= RowSet{m_encoded(m_first + i, split.feature) > split.threshold} << i;
        return rows;
    }

private:
    const Matrix& m_encoded;
    int m_first;
    int m_size;
};

/// A hybrid of a case and a background row reaches a leaf if it has from the case each feature on which the
/// background row would leave the path, and from that row each on which the case would. The Shapley values of
/// so simple a game depend only on how many features there are of each kind.
class TreeShapAccumulator {
public:
    TreeShapAccumulator(const Encoder& encoder, int label, RowGroup cases, RowGroup background, int features)
        : m_encoder(encoder), m_label(label), m_cases(cases), m_background(background),
          m_sums(Sums::Zero(rowsInSet, features))
    {
    }

    using Sums = Eigen::Matrix<double, rowsInSet, Eigen::Dynamic>;
    /// Over the leaves so far and the background rows, for each case and feature.
    [[nodiscard]] const Sums& sums() const { return m_sums; }

    void addLeavesBelow(const Tree& tree, int index)
    {
        const Tree::Node& node = tree.nodes[index];
        if (node.feature < 0)
            return addLeaf(tree.leaves(node.next, m_label));
        const int feature = m_encoder.outputs()[node.feature].feature, length = sizeOf(m_path);
        const auto place = std::ranges::find(m_path, feature, &Step::feature) - m_path.begin();
        if (place == length)
            m_path.push_back({feature, m_cases.all(), m_background.all()});
        const Step before = m_path[place];
        const RowSet cases = m_cases.above(node), background = m_background.above(node);
        m_path[place] = {feature, before.cases & ~cases, before.background & ~background};
        addLeavesBelow(tree, node.next);
        m_path[place] = {feature, before.cases & cases, before.background & background};
        addLeavesBelow(tree, node.next + 1);
        m_path[place] = before;
        m_path.resize(length);
    }

private:
    /// A feature on the path, and the rows that meet all of the path's conditions on it.
    struct Step {
        int feature;
        RowSet cases;
        RowSet background;
    };

    /// Makes `m_shapleyWeights(a, b)` the share of permutations in which a feature comes after `a` given ones and
    /// before `b` others.
    void tabulateWeights(int maxFeatures)
    {
        m_shapleyWeights.resize(maxFeatures + 1, maxFeatures + 1);
        for (int a = 0; a <= maxFeatures; ++a)
            for (int b = 0; b <= maxFeatures; ++b)
                m_shapleyWeights(a, b) = b == 0 ? 1.0 / (a + 1) : m_shapleyWeights(a, b - 1) * b / (a + b + 1);
    }

    void addLeaf(double value)
    {
        if (value == 0)
            return;
        if (m_shapleyWeights.rows() <= sizeOf(m_path))
            tabulateWeights(sizeOf(m_path));
        std::array<int, rowsInSet> fromBackground{};
        for (const Step& step : m_path)
            for (int i = 0; i < rowsInSet; ++i)
                fromBackground[i] += static_cast<int>(~step.cases >> i & 1);
        std::array<double, rowsInSet> losses{};
        RowSet anyReaching = 0;
        m_caseFeatures.resize(m_path.size());
        forEachBit(m_background.all(), [&](int backgroundRow) {
            RowSet reaching = m_cases.all();
            int fromCase = 0;
            for (const Step& step : m_path) {
                // With no branch: where the background row leaves the path, the case must stay on it and supply the
                // feature.
                const RowSet stays = step.background >> backgroundRow & 1;
                reaching &= step.cases | -stays;
                m_caseFeatures[fromCase] = step.feature;
                fromCase += static_cast<int>(1 - stays);
            }
            anyReaching |= reaching;
            forEachBit(reaching, [&](int i) {
                losses[i] += value * m_shapleyWeights(fromCase, std::max(fromBackground[i] - 1, 0));
                const double gain = value * m_shapleyWeights(std::max(fromCase - 1, 0), fromBackground[i]);
                for (const int feature : std::span(m_caseFeatures).first(fromCase))
                    m_sums(i, feature) += gain;
            });
        });
        for (const Step& step : m_path)
            forEachBit(anyReaching & ~step.cases, [&](int i) { m_sums(i, step.feature) -= losses[i]; });
    }

    const Encoder& m_encoder;
    int m_label;
    RowGroup m_cases, m_background;
    std::vector<Step> m_path;
    std::vector<int> m_caseFeatures;
    Eigen::MatrixXd m_shapleyWeights;
    Sums m_sums;
};

} // namespace

Matrix treeShapleyValues(const std::vector<Tree>& trees, const Encoder& encoder, int label, const Matrix& rows,
                         const Matrix& background, const Progress& progress)
{
    // A fixed number, so that the sums do not depend on the threads.
    constexpr int parts = 16;
    const Matrix cases = encoder.apply(rows), encodedBackground = encoder.apply(background);
    Matrix values(rows.rows(), rows.columns());
    for (int first = 0; first < cases.rows(); first += rowsInSet) {
        const int count = std::min(rowsInSet, cases.rows() - first);
        std::vector<TreeShapAccumulator::Sums> sums(parts, TreeShapAccumulator::Sums::Zero(rowsInSet, rows.columns()));
        const auto addPart = [&](int part) {
            for (int firstBackground = 0; firstBackground < encodedBackground.rows(); firstBackground += rowsInSet) {
                TreeShapAccumulator accumulator(encoder, label, {cases, first}, {encodedBackground, firstBackground},
                                                rows.columns());
                for (int t = part; t < sizeOf(trees); t += parts) {
                    progress.throwIfCancelled();
                    accumulator.addLeavesBelow(trees[t], 0);
                }
                sums[part] += accumulator.sums() / (1.0 * sizeOf(trees) * encodedBackground.rows());
            }
        };
        parallelFor(parts, addPart, progress.part(1.0 * first / cases.rows(), 1.0 * (first + count) / cases.rows()));
        for (const auto& part : sums)
            view(values).middleRows(first, count) += part.topRows(count).cast<float>();
    }
    return values;
}

} // namespace nico
