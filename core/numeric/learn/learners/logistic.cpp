#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/affine.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/networks/simd_network.h"
#include "core/numeric/minimise.h"

#include <Eigen/Cholesky>

namespace nico {
namespace {

/// A Cholesky preconditioner: coordinates in which the loss curves about equally in every direction, so that the
/// search takes a few steps instead of dozens. With very many inputs it would cost more than it saves, and is skipped.
class Preconditioner {
public:
    Preconditioner(const Matrix& x, double penalty)
    {
        constexpr int maxInputs = 300;
        constexpr double typicalVariance = 0.2;
        if (x.columns() > maxInputs)
            return;
        Matrix gram(x.columns(), x.columns());
        simd::addProduct(gram, x, x, simd::Transposed::Left);
        Eigen::MatrixXd hessian = typicalVariance * toDoubles(gram);
        // The margin outweighs the rounding of the sums, since the columns of a category depend on each other.
        hessian.diagonal().array() = 1.001 * hessian.diagonal().array() + penalty;
        if (const Eigen::LLT<Eigen::MatrixXd> factors(hessian / x.rows()); factors.info() == Eigen::Success)
            m_cholesky = factors.matrixL();
    }

    [[nodiscard]] Eigen::MatrixXd weightsAt(Eigen::MatrixXd point) const
    {
        for (int k = 0; m_cholesky.size() > 0 && k < point.cols(); ++k)
            m_cholesky.triangularView<Eigen::Lower>().transpose().solveInPlace(point.col(k));
        return point;
    }

    [[nodiscard]] Eigen::MatrixXd gradientFor(Eigen::MatrixXd weightGradient) const
    {
        for (int k = 0; m_cholesky.size() > 0 && k < weightGradient.cols(); ++k)
            m_cholesky.triangularView<Eigen::Lower>().solveInPlace(weightGradient.col(k));
        return weightGradient;
    }

private:
    Eigen::MatrixXd m_cholesky;
};

// With an L2 penalty of 1 / C on the weights. Of two classes the first keeps a logit of zero, as in scikit-learn.
ModelPointer fitLogistic(const TrainingSet& training, const Settings& settings, Seed, const Progress& progress)
{
    const int rows = training.x.rows(), inputs = training.x.columns(), classes = training.classes();
    const int fittedClasses = classes == 2 ? 1 : classes;
    Matrix withOnes(rows, inputs + 1, 1);
    view(withOnes).leftCols(inputs) = view(training.x);
    const Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> x = view(withOnes).cast<double>();
    const double penalty = 1 / settings.number("c");
    const Preconditioner preconditioner(withOnes, penalty);
    const auto weightsAt = [&](std::span<const double> point) {
        return preconditioner.weightsAt(Eigen::Map<const Eigen::MatrixXd>(point.data(), inputs + 1, fittedClasses));
    };
    Eigen::MatrixXd logits(rows, classes);

    const auto loss = [&](std::span<const double> point, std::span<double> pointGradient) {
        progress.throwIfCancelled();
        const Eigen::MatrixXd weights = weightsAt(point);
        logits.col(0).setZero();
        for (int k = 0; k < fittedClasses; ++k)
            logits.col(classes - fittedClasses + k).noalias() = x * weights.col(k);
        logits.colwise() -= Eigen::VectorXd(logits.rowwise().maxCoeff());
        Eigen::MatrixXd residuals = logits.array().exp();
        double value = penalty / 2 * weights.topRows(inputs).squaredNorm();
        for (int r = 0; r < rows; ++r) {
            const double total = residuals.row(r).sum(), weight = training.classWeights[training.y[r]];
            value += weight * (std::log(total) - logits(r, training.y[r]));
            residuals.row(r) *= weight / total;
            residuals(r, training.y[r]) -= weight;
        }
        Eigen::MatrixXd gradient(inputs + 1, fittedClasses);
        for (int k = 0; k < fittedClasses; ++k)
            gradient.col(k).noalias() = x.transpose() * residuals.col(classes - fittedClasses + k);
        gradient.topRows(inputs) += penalty * weights.topRows(inputs);
        Eigen::Map<Eigen::MatrixXd>(pointGradient.data(), inputs + 1, fittedClasses) =
            preconditioner.gradientFor(gradient / rows);
        return value / rows;
    };
    Eigen::MatrixXd all = Eigen::MatrixXd::Zero(inputs + 1, classes);
    all.rightCols(fittedClasses) =
        weightsAt(minimise(loss, std::vector<double>(static_cast<size_t>(inputs + 1) * fittedClasses), 1e-9));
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
