#pragma once

#include "core/numeric/learn/learner.h"

namespace nico {

/// A binary tree whose leaves each hold a row of numbers. Node 0 is the root, and children follow their parent.
struct Tree {
    struct Node {
        int feature = -1; ///< -1 in a leaf.
        float threshold = 0;
        /// Of a split, the child for values up to the threshold; the other child is the next node.
        /// Of a leaf, its row in `leaves`.
        int next = 0;
    };
    std::vector<Node> nodes;
    Matrix leaves;

    [[nodiscard]] std::span<const float> leafFor(std::span<const float> row) const
    {
        const Node* node = nodes.data();
        while (node->feature >= 0)
            node = &nodes[node->next + (row[node->feature] > node->threshold)];
        return leaves.row(node->next);
    }
};

/// The sum of the trees' leaves as class probabilities, or as log-odds.
class TreeEnsemble : public Model {
public:
    enum class Output { Probabilities, LogOdds };

    /// `importances` has each input's total gain over the splits, in any unit.
    TreeEnsemble(std::vector<Tree> trees, Output output, std::vector<float> importances);

    [[nodiscard]] Matrix probabilities(const Matrix& x) const override;
    /// For each share, the probabilities from that leading share of the trees alone.
    [[nodiscard]] std::vector<Matrix> stagedProbabilities(const Matrix& x, const std::vector<double>& shares) const;
    [[nodiscard]] const std::vector<Tree>& trees() const { return m_trees; }
    [[nodiscard]] Output output() const { return m_output; }
    [[nodiscard]] const std::vector<float>& importances() const { return m_importances; }
    [[nodiscard]] Json save() const override;
    static ModelPointer load(const Json& stored, ModelShape shape);

private:
    std::vector<Tree> m_trees;
    Output m_output;
    std::vector<float> m_importances;
};

} // namespace nico
