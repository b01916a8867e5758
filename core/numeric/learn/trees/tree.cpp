#include "core/numeric/learn/trees/tree.h"

#include "core/numeric/learn/stored.h"

#include <cmath>

namespace nico {
namespace {

Json storeTree(const Tree& tree)
{
    Json nodes = Json::array();
    for (const Tree::Node& node : tree.nodes)
        nodes.push_back({node.feature, node.threshold, node.next});
    return {{"nodes", std::move(nodes)}, {"leaves", storeMatrix(tree.leaves)}};
}

Tree loadTree(const Json& stored, ModelShape shape)
{
    Tree tree{{}, loadMatrix(stored.at("leaves"), anySize, shape.classes)};
    const int nodeCount = sizeOf(stored.at("nodes"));
    requireIntact(nodeCount > 0, "nodes");
    for (const Json& fields : stored.at("nodes")) {
        const Tree::Node node{fields.at(0), fields.at(1), fields.at(2)};
        const bool isLeaf = node.feature == -1 && node.next >= 0 && node.next < tree.leaves.rows();
        const bool isSplit = node.feature >= 0 && node.feature < shape.inputs && node.next > sizeOf(tree.nodes) &&
                             node.next < nodeCount - 1;
        requireIntact(isLeaf || isSplit, "nodes");
        tree.nodes.push_back(node);
    }
    return tree;
}

} // namespace

TreeEnsemble::TreeEnsemble(std::vector<Tree> trees, Output output, std::vector<float> importances)
    : m_trees(std::move(trees)), m_output(output), m_importances(std::move(importances))
{
}

Matrix TreeEnsemble::probabilities(const Matrix& x) const
{
    return std::move(stagedProbabilities(x, {1}).front());
}

std::vector<Matrix> TreeEnsemble::stagedProbabilities(const Matrix& x, const std::vector<double>& shares) const
{
    Matrix sums(x.rows(), m_trees.front().leaves.columns());
    std::vector<Matrix> stages(shares.size());
    for (int t = 0; t < sizeOf(m_trees); ++t) {
        for (int r = 0; r < x.rows(); ++r) {
            const auto sum = sums.row(r);
            std::ranges::transform(sum, m_trees[t].leafFor(x.row(r)), sum.begin(), std::plus());
        }
        for (int i = 0; i < sizeOf(shares); ++i) {
            if (std::lround(shares[i] * sizeOf(m_trees)) != t + 1)
                continue;
            stages[i] = sums;
            if (m_output == Output::Probabilities)
                normaliseRows(stages[i]);
            else
                softmaxRows(stages[i]);
        }
    }
    return stages;
}

Json TreeEnsemble::save() const
{
    Json trees = Json::array();
    for (const Tree& tree : m_trees)
        trees.push_back(storeTree(tree));
    return {{"log_odds", m_output == Output::LogOdds}, {"importances", m_importances}, {"trees", std::move(trees)}};
}

ModelPointer TreeEnsemble::load(const Json& stored, ModelShape shape)
{
    std::vector<Tree> trees;
    for (const Json& tree : stored.at("trees"))
        trees.push_back(loadTree(tree, shape));
    requireIntact(!trees.empty(), "trees");
    return std::make_shared<TreeEnsemble>(std::move(trees),
                                          stored.at("log_odds") ? Output::LogOdds : Output::Probabilities,
                                          loadNumbers(stored.at("importances"), shape.inputs));
}

} // namespace nico
