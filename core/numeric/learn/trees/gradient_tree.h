#pragma once

#include "core/numeric/learn/trees/ranked_columns.h"
#include "core/numeric/learn/trees/tree.h"

namespace nico {

/// The loss's first and second derivative by a row's score, or their sums over rows.
struct GradientPair {
    float gradient = 0;
    float hessian = 0;
};

/// Grows regression trees for gradient boosting, on histograms of at most 255 bins a column.
class GradientTreeGrower {
public:
    GradientTreeGrower(const Matrix& x, int maxDepth, int minLeafRows);
    GradientTreeGrower(const GradientTreeGrower&) = delete;

    /// A tree whose leaves hold one number, the Newton step, which is also written to `leafValues` for each row.
    Tree grow(const std::vector<GradientPair>& gradients, std::span<float> leafValues, std::span<float> importances);

private:
    /// Four floats, so that adding a row is one vector instruction.
    struct alignas(16) Bin {
        float gradient = 0, hessian = 0, rows = 0, unused = 0;

        void add(const Bin& other, float sign = 1);
    };
    struct Histogram {
        std::vector<Bin> bins;
        Bin total;
    };
    struct BinnedColumn {
        int firstBin;
        /// The commonest bin. Its sums are what the others leave of the total, so its rows are never visited.
        int defaultBin;
        /// Between each bin and the next.
        std::vector<float> thresholds;
        std::vector<std::uint8_t> binOfRow;
    };
    struct Split {
        int column = -1;
        int bin = 0;
        float gain = 1e-9F;
    };

    [[nodiscard]] Histogram histogramOf(std::span<const int> rows, const std::vector<GradientPair>& gradients,
                                        bool totalOnly) const;
    [[nodiscard]] Split bestSplit(Histogram& histogram) const;

    int m_maxDepth;
    int m_minLeafRows;
    int m_binCount = 0;
    std::vector<BinnedColumn> m_columns;
    /// The rows by their number of bins other than the default, so that the processor foresees where each row's loop
    /// ends.
    std::vector<int> m_order;
    /// Each row's bins but the default ones, one row after another.
    std::vector<std::uint32_t> m_rowBins;
    std::vector<std::span<const std::uint32_t>> m_binsOfRow;
};

} // namespace nico
