#include "core/base/eigen_view.h"
#include "core/learn/learners/learners.h"
#include "core/learn/stored.h"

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
        Eigen::MatrixXd logs(x.rows(), m_means.rows());
        for (int k = 0; k < m_means.rows(); ++k) {
            const Eigen::RowVectorXd mean = toDoubles(m_means).row(k), variance = toDoubles(m_variances).row(k);
            logs.col(k) = -0.5 * (toDoubles(x).rowwise() - mean).cwiseAbs2() * variance.cwiseInverse().transpose();
            logs.col(k).array() += m_logPriors[k] - 0.5 * variance.array().log().sum();
        }
        Matrix result = toMatrix(logs.colwise() - logs.rowwise().maxCoeff());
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

Eigen::RowVectorXd columnVariances(const Eigen::MatrixXd& rows)
{
    return (rows.rowwise() - rows.colwise().mean()).cwiseAbs2().colwise().mean();
}

ModelPointer fitNaiveBayes(const TrainingSet& training, const Settings& settings, Seed, const Progress&)
{
    const double floor =
        settings.number("smoothing") * std::max(columnVariances(toDoubles(training.x)).maxCoeff(), 1e-12);
    Eigen::MatrixXd means(training.classes(), training.x.columns()), variances = means;
    std::vector<float> logPriors;
    for (const auto& members : groupsOf(training.y)) {
        const int k = sizeOf(logPriors);
        const Eigen::MatrixXd rows = toDoubles(training.x.pickRows(members));
        means.row(k) = rows.colwise().mean();
        variances.row(k) = columnVariances(rows).array() + floor;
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
