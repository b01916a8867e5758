#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/affine.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/networks/simd_network.h"
#include "core/numeric/minimise.h"

#include <Eigen/Cholesky>

namespace nico {
namespace {

/// Coordinates in which the loss curves about equally in every direction, so that the search takes a few steps
/// instead of dozens. With very many inputs they would cost more than they save, and the weights themselves serve.
class Whitening {
public:
    Whitening(const Matrix& x, double penalty)
    {
        constexpr int mostInputs = 300;
        constexpr double usualCurvature = 0.2;
        if (x.columns() > mostInputs)
            return;
        Matrix gram(x.columns(), x.columns());
        simd::addProduct(gram, x, x, simd::Transposed::Left);
        Eigen::MatrixXd curvature = usualCurvature * toDoubles(gram);
        // The margin outweighs the rounding of the sums, since the columns of a category depend on each other.
        curvature.diagonal().array() = 1.001 * curvature.diagonal().array() + penalty;
        if (const Eigen::LLT<Eigen::MatrixXd> factors(curvature / x.rows()); factors.info() == Eigen::Success)
            m_root = factors.matrixL();
    }

    [[nodiscard]] Eigen::MatrixXd weightsAt(Eigen::MatrixXd point) const
    {
        for (int k = 0; m_root.size() > 0 && k < point.cols(); ++k)
            m_root.triangularView<Eigen::Lower>().transpose().solveInPlace(point.col(k));
        return point;
    }

    [[nodiscard]] Eigen::MatrixXd slopesFor(Eigen::MatrixXd byWeights) const
    {
        for (int k = 0; m_root.size() > 0 && k < byWeights.cols(); ++k)
            m_root.triangularView<Eigen::Lower>().solveInPlace(byWeights.col(k));
        return byWeights;
    }

private:
    Eigen::MatrixXd m_root;
};

// With an L2 penalty of 1 / C on the weights. Of two classes the first keeps a logit of zero, as in scikit-learn.
ModelPointer fitLogistic(const TrainingSet& training, const Settings& settings, Seed, const Progress& progress)
{
    const int rows = training.x.rows(), inputs = training.x.columns(), classes = training.classes();
    const int free = classes == 2 ? 1 : classes;
    Matrix withOnes(rows, inputs + 1, 1);
    view(withOnes).leftCols(inputs) = view(training.x);
    const Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> x = view(withOnes).cast<double>();
    const double penalty = 1 / settings.number("c");
    const Whitening whitening(withOnes, penalty);
    const auto weightsAt = [&](std::span<const double> point) {
        return whitening.weightsAt(Eigen::Map<const Eigen::MatrixXd>(point.data(), inputs + 1, free));
    };
    Eigen::MatrixXd logits(rows, classes);

    const auto loss = [&](std::span<const double> point, std::span<double> slopes) {
        progress.throwIfCancelled();
        const Eigen::MatrixXd weights = weightsAt(point);
        logits.col(0).setZero();
        for (int k = 0; k < free; ++k)
            logits.col(classes - free + k).noalias() = x * weights.col(k);
        logits.colwise() -= Eigen::VectorXd(logits.rowwise().maxCoeff());
        Eigen::MatrixXd excess = logits.array().exp();
        double value = penalty / 2 * weights.topRows(inputs).squaredNorm();
        for (int r = 0; r < rows; ++r) {
            const double total = excess.row(r).sum(), weight = training.classWeights[training.y[r]];
            value += weight * (std::log(total) - logits(r, training.y[r]));
            excess.row(r) *= weight / total;
            excess(r, training.y[r]) -= weight;
        }
        Eigen::MatrixXd gradient(inputs + 1, free);
        for (int k = 0; k < free; ++k)
            gradient.col(k).noalias() = x.transpose() * excess.col(classes - free + k);
        gradient.topRows(inputs) += penalty * weights.topRows(inputs);
        Eigen::Map<Eigen::MatrixXd>(slopes.data(), inputs + 1, free) = whitening.slopesFor(gradient / rows);
        return value / rows;
    };
    Eigen::MatrixXd all = Eigen::MatrixXd::Zero(inputs + 1, classes);
    all.rightCols(free) = weightsAt(minimise(loss, std::vector<double>(static_cast<size_t>(inputs + 1) * free), 1e-9));
    const Eigen::RowVectorXd offsets = all.row(inputs);
    return std::make_shared<LinearModel>(Affine{toMatrix(all.topRows(inputs)), {offsets.begin(), offsets.end()}});
}

} // namespace

Learner logisticLearner()
{
    return {.id = "logistic",
            .label = "Logistic regression",
            .defaults = {{{"c", 1.0}}},
            .fit = fitLogistic,
            .load = LinearModel::load};
}

} // namespace nico
