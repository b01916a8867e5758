#include "core/numeric/learn/kernels/svm_solver.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/stored.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

/// One against one: a machine for each pair of classes, in the order (0,1), (0,2), ..., all on one set of support
/// vectors.
class SvmModel : public Model {
public:
    SvmModel(Kernel kernel, int classes, Matrix vectors, Matrix coefficients, std::vector<float> offsets)
        : m_kernel(kernel), m_classes(classes), m_vectors(std::move(vectors)), m_coefficients(std::move(coefficients)),
          m_offsets(std::move(offsets)), m_set(m_vectors)
    {
        for (int pair = 0; pair < m_coefficients.rows(); ++pair) {
            m_aligned.push_back(simd::filled(m_set.paddedSize(), 0));
            std::ranges::copy(m_coefficients.row(pair), m_aligned.back().get());
        }
    }

    // A margin of one stands for odds of e^2, and the pairs' odds are coupled as by Price and others (1995).
    // These are scores; a saved model is calibrated on top of them.
    [[nodiscard]] Matrix probabilities(const Matrix& x) const override
    {
        Matrix result(x.rows(), m_classes, 1);
        const auto kernelValues = simd::allocate(m_set.paddedSize());
        for (int r = 0; r < x.rows(); ++r) {
            m_kernel.evaluate(m_set, x.row(r), kernelValues.get());
            for (int first = 0, pair = 0; first < m_classes; ++first) {
                for (int second = first + 1; second < m_classes; ++second, ++pair) {
                    const float margin =
                        m_offsets[pair] + simd::dot(kernelValues.get(), m_aligned[pair].get(), m_set.paddedSize());
                    const float odds = std::exp(std::clamp(2 * margin, -30.0F, 30.0F));
                    result(r, first) += 1 / odds;
                    result(r, second) += odds;
                }
            }
        }
        for (float& value : result.values())
            value = 1 / value;
        normaliseRows(result);
        return result;
    }

    [[nodiscard]] Json save() const override
    {
        return {{"kernel", nameOf(m_kernel.kind)},
                {"gamma", m_kernel.gamma},
                {"vectors", storeMatrix(m_vectors)},
                {"coefficients", storeMatrix(m_coefficients)},
                {"offsets", m_offsets}};
    }

private:
    Kernel m_kernel;
    int m_classes;
    Matrix m_vectors;
    Matrix m_coefficients;
    std::vector<float> m_offsets;
    simd::PointSet m_set;
    std::vector<simd::Buffer> m_aligned;
};

int pairsOf(int classes)
{
    return classes * (classes - 1) / 2;
}

Kernel kernelNamed(const std::string& name, float gamma)
{
    const auto kind = fromName<KernelKind>(name);
    requireIntact(kind && gamma > 0 && std::isfinite(gamma), "settings");
    return {*kind, gamma};
}

float gammaFor(const Matrix& x, const Settings& settings)
{
    if (std::holds_alternative<double>(settings.values.at("gamma")))
        return settings.number("gamma");
    const double sd = settings.text("gamma") == "scale" ? summarise(x.values()).sd : 1;
    return 1 / (x.columns() * (sd > 0 ? sd * sd : 1));
}

ModelPointer fitSvm(const TrainingSet& training, const Settings& settings, Seed, const Progress& progress)
{
    const Kernel kernel = kernelNamed(settings.text("kernel"), gammaFor(training.x, settings));
    const int rowCount = training.x.rows();
    const float cost = settings.number("c");
    SvmSolver solver(kernel);
    Matrix coefficients(pairsOf(training.classes()), rowCount);
    std::vector<float> offsets;
    for (int first = 0; first < training.classes(); ++first) {
        for (int second = first + 1; second < training.classes(); ++second) {
            const auto rows =
                indicesWhere(rowCount, [&](int r) { return training.y[r] == first || training.y[r] == second; });
            std::vector<float> signedCosts;
            for (const int label : pick(training.y, rows))
                signedCosts.push_back(cost * training.classWeights[label] * (label == first ? 1 : -1));
            const SvmSolution solution = solver.solve(training.x.pickRows(rows), signedCosts, progress);
            for (int i = 0; i < sizeOf(rows); ++i)
                coefficients(sizeOf(offsets), rows[i]) = solution.coefficients[i];
            offsets.push_back(solution.offset);
        }
    }
    const auto support = indicesWhere(rowCount, [&](int r) {
        return std::ranges::any_of(coefficients.column(r), [](float coefficient) { return coefficient != 0; });
    });
    return std::make_shared<SvmModel>(kernel, training.classes(), training.x.pickRows(support),
                                      coefficients.pickColumns(support), std::move(offsets));
}

ModelPointer loadSvm(const Json& stored, ModelShape shape)
{
    Matrix vectors = loadMatrix(stored.at("vectors"), anySize, shape.inputs);
    Matrix coefficients = loadMatrix(stored.at("coefficients"), pairsOf(shape.classes), vectors.rows());
    return std::make_shared<SvmModel>(kernelNamed(stored.at("kernel"), stored.at("gamma")), shape.classes,
                                      std::move(vectors), std::move(coefficients),
                                      loadNumbers(stored.at("offsets"), pairsOf(shape.classes)));
}

} // namespace

Learner svmLearner()
{
    return {.id = "svm",
            .label = "SVM",
            .defaults = {{{"kernel", "gaussian"}, {"c", 1.0}, {"gamma", "scale"}}},
            .fit = fitSvm,
            .load = loadSvm,
            .storesTrainingRows = true};
}

} // namespace nico
