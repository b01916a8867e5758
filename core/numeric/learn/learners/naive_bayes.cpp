#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/stored.h"

namespace nico {
namespace {

/// Means and variances have a row for each class.
class NaiveBayesModel : public Model {
public:
    NaiveBayesModel(Matrix means, Matrix variances, std::vector<float> logPriors)
        : m_means(std::move(means)), m_variances(std::move(variances)), m_logPriors(std::move(logPriors))
    {
        requireIntact(std::ranges::min(m_variances.values()) > 0, "variances");
    }

    [[nodiscard]] Matrix probabilities(const Matrix& x) const override
    {
        Eigen::MatrixXd logPosteriors(x.rows(), m_means.rows());
        for (int k = 0; k < m_means.rows(); ++k) {
            const Eigen::RowVectorXd mean = view(m_means).row(k).cast<double>(),
                                     precision = view(m_variances).row(k).cast<double>().cwiseInverse();
            const double atMean = m_logPriors[k] + 0.5 * precision.array().log().sum();
            for (int r = 0; r < x.rows(); ++r)
                logPosteriors(r, k) = atMean - 0.5 * (view(x).row(r).cast<double>() - mean).cwiseAbs2().dot(precision);
        }
        Matrix result = toMatrix(logPosteriors.colwise() - logPosteriors.rowwise().maxCoeff());
        softmaxRows(result);
        return result;
    }

    [[nodiscard]] Json save() const override
    {
        return {{"means", storeMatrix(m_means)}, {"variances", storeMatrix(m_variances)}, {"log_priors", m_logPriors}};
    }

private:
    Matrix m_means;
    Matrix m_variances;
    std::vector<float> m_logPriors;
};

struct Moments {
    Eigen::RowVectorXd means, variances;
};

Moments momentsOf(const Matrix& x, const std::vector<int>& rows)
{
    Eigen::RowVectorXd sums = Eigen::RowVectorXd::Zero(x.columns()), squares = sums;
    for (const int r : rows)
        for (int c = 0; c < x.columns(); ++c)
            sums[c] += x(r, c);
    const Eigen::RowVectorXd means = sums / sizeOf(rows);
    for (const int r : rows)
        for (int c = 0; c < x.columns(); ++c)
            squares[c] += (x(r, c) - means[c]) * (x(r, c) - means[c]);
    return {means, squares / sizeOf(rows)};
}

ModelPointer fitNaiveBayes(const TrainingSet& training, const Settings& settings, Seed, const Progress&)
{
    const double largest = momentsOf(training.x, indices(training.x.rows())).variances.maxCoeff();
    const double varianceFloor = settings.number("smoothing") * std::max(largest, 1e-12);
    Eigen::MatrixXd means(training.classes(), training.x.columns()), variances = means;
    std::vector<float> logPriors;
    for (const auto& members : groupsOf(training.y)) {
        const int k = sizeOf(logPriors);
        const Moments moments = momentsOf(training.x, members);
        means.row(k) = moments.means;
        variances.row(k) = moments.variances.array() + varianceFloor;
        logPriors.push_back(std::log(training.classWeights[k] * sizeOf(members)));
    }
    return std::make_shared<NaiveBayesModel>(toMatrix(means), toMatrix(variances), std::move(logPriors));
}

ModelPointer loadNaiveBayes(const Json& stored, ModelShape shape)
{
    return std::make_shared<NaiveBayesModel>(loadMatrix(stored.at("means"), shape.classes, shape.inputs),
                                             loadMatrix(stored.at("variances"), shape.classes, shape.inputs),
                                             loadNumbers(stored.at("log_priors"), shape.classes));
}

} // namespace

Learner naiveBayesLearner()
{
    return {.id = "naive-bayes",
            .label = "Naive Bayes",
            .defaults = {{{"smoothing", 1e-9}}},
            .fit = fitNaiveBayes,
            .load = loadNaiveBayes};
}

} // namespace nico
