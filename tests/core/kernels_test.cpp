#include "core/numeric/learn/kernels/neighbours.h"
#include "core/numeric/learn/kernels/transpose.h"
#include "core/numeric/learn/networks/simd_network.h"
#include "core/numeric/learn/trees/rank_set.h"
#include "core/numeric/random.h"
#include "tests/support/numbers.h"

#include <set>

namespace nico::test {

/// The fast inner loops, against the plain way to the same answer.
class KernelsTest : public QObject {
    Q_OBJECT

    Random m_random{1};

    /// Small whole numbers, so that sums are exact and there are zeros and ties.
    Matrix wholeNumbers(int rows, int columns, int most)
    {
        Matrix result(rows, columns);
        std::ranges::generate(result.values(), [&] { return m_random.below(2 * most + 1) - most; });
        return result;
    }

private slots:
    void productsOfEveryShapeAreExact()
    {
        for (const auto& [rows, depth, columns] :
             {std::tuple(1, 1, 1), {7, 801, 5}, {13, 403, 45}, {5, 3, 256}, {9, 203, 301}}) {
            const Matrix left = wholeNumbers(rows, depth, 1), right = wholeNumbers(depth, columns, 9),
                         start = wholeNumbers(rows, columns, 9);
            Matrix expected = start, plain = start, byLeft = start, byRight = start;
            for (int r = 0; r < rows; ++r)
                for (int k = 0; k < depth; ++k)
                    for (int c = 0; c < columns; ++c)
                        expected(r, c) += left(r, k) * right(k, c);
            simd::addProduct(plain, left, right);
            simd::addProduct(byLeft, transposeOf(left), right, simd::Transposed::Left);
            simd::addProduct(byRight, left, transposeOf(right), simd::Transposed::Right);
            for (const Matrix& found : {plain, byLeft, byRight})
                QCOMPARE(largestDifference(found, expected), 0);
        }
    }

    void gaussiansAreGoodToSinglePrecision()
    {
        const Matrix points = wholeNumbers(500, 1, 200);
        const simd::PointSet set(points);
        const auto kernel = simd::allocate(set.paddedSize());
        set.gaussians(std::array{0.0F}, 0.002F, kernel.get());
        for (int r = 0; r < points.rows(); ++r)
            VERIFY_NEAR(kernel[r], std::exp(-0.002 * points(r, 0) * points(r, 0)), 3e-7);
    }

    void theNearestAreThoseOfAFullSearchEvenInTies()
    {
        const Matrix points = wholeNumbers(1000, 3, 5);
        for (const auto& [distance, order] :
             {std::pair(Distance::Manhattan, 1), {Distance::Euclidean, 2}, {Distance::Minkowski, 3}}) {
            const NeighbourSearch search(points, distance);
            for (int query = 0; query < 40; ++query) {
                std::vector<double> sums(points.rows());
                for (int r = 0; r < points.rows(); ++r)
                    for (int c = 0; c < points.columns(); ++c)
                        sums[r] += std::pow(std::abs(points(r, c) - points(query, c)), order);
                auto expected = indicesWhere(points.rows(), [&](int r) { return r != query; });
                std::ranges::stable_sort(expected, {}, [&](int r) { return sums[r]; });
                expected.resize(1 + 2 * query);
                std::vector<int> found;
                for (const auto nearest = search.nearestOthers(points, indices(query + 1), sizeOf(expected), {});
                     const Neighbour& neighbour : nearest.back())
                    found.push_back(neighbour.index);
                QCOMPARE(found, expected);
            }
        }
    }

    void aRankSetSortsAndIsThenEmpty()
    {
        RankSet set;
        for (const int ranks : {1, 4096, 4097, 300'000, 70}) {
            std::vector<int> added(200, ranks - 1), found;
            std::generate(added.begin() + 1, added.end(), [&] { return m_random.below(ranks); });
            set.fill(ranks, added, std::identity());
            set.drain([&](int rank) { found.push_back(rank); });
            QVERIFY(std::ranges::equal(found, std::set(added.begin(), added.end())));
        }
    }
};
NICO_SUITE(KernelsTest)

} // namespace nico::test

#include "kernels_test.moc"
