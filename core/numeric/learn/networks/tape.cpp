#include "core/numeric/learn/networks/tape.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/networks/simd_network.h"

#include <bit>

namespace nico {
namespace {

void addRowsTo(Matrix& sums, const Matrix& rows)
{
    simd::addProduct(sums, Matrix(1, rows.rows(), 1), rows);
}

} // namespace

double focalLoss(const Matrix& logits, const std::vector<int>& truth, const std::vector<float>& classWeights,
                 float focalGamma, Matrix* gradient)
{
    Matrix p = logits;
    softmaxRows(p);
    double loss = 0;
    for (int r = 0; r < p.rows(); ++r) {
        const float weight = classWeights[truth[r]] / p.rows();
        const float pTrue = std::max(p(r, truth[r]), 1e-12F), pOther = std::max(1 - pTrue, 1e-12F);
        const float crossEntropy = -std::log(pTrue);
        const float modulation = focalGamma == 0 ? 1 : std::pow(pOther, focalGamma);
        loss += weight * modulation * crossEntropy;
        if (!gradient)
            continue;
        const float scale = weight * modulation * (1 + focalGamma * pTrue * crossEntropy / pOther);
        for (int k = 0; k < p.columns(); ++k)
            (*gradient)(r, k) += scale * (k == truth[r] ? p(r, k) - 1 : p(r, k));
    }
    return loss;
}

Tensor& Tape::add(Matrix value, std::function<void(const Tensor&)> backwardStep)
{
    Tensor& result = m_tensors.emplace_back(Tensor{std::move(value)});
    if (m_trainable) {
        result.gradient = Matrix(result.value.rows(), result.value.columns());
        m_backwardSteps.emplace_back([&result, backwardStep = std::move(backwardStep)] { backwardStep(result); });
    }
    return result;
}

const Parameter& Tape::parameter(const std::string& name, Parameter::Role role, int rows, int columns, float centre,
                                 float range)
{
    if (m_trainable && !m_trainable->contains(name)) {
        Parameter& made = (*m_trainable)[name] = {{Matrix(rows, columns), Matrix(rows, columns)}, role};
        std::ranges::generate(made.value.values(), [&] { return m_random->uniform(centre - range, centre + range); });
    }
    return m_parameters.at(name);
}

Tensor& Tape::input(Matrix x)
{
    return add(std::move(x), [](const Tensor&) {});
}

Tensor& Tape::linear(Tensor& x, const std::string& name, int outputs, float range)
{
    const Matrix& weights =
        parameter(name + ".weights", Parameter::Role::Weight, x.value.columns(), outputs, 0, range).value;
    Matrix y(x.value.rows(), outputs);
    view(y).rowwise() = view(parameter(name + ".offsets", Parameter::Role::Bias, 1, outputs, 0, range).value).row(0);
    simd::addProduct(y, x.value, weights);
    return add(std::move(y), [this, &x, &weights, name](const Tensor& out) {
        simd::addProduct(m_trainable->at(name + ".weights").gradient, x.value, out.gradient, simd::Transposed::Left);
        addRowsTo(m_trainable->at(name + ".offsets").gradient, out.gradient);
        if (&x != &m_tensors.front())
            simd::addProduct(x.gradient, out.gradient, weights, simd::Transposed::Right);
    });
}

Tensor& Tape::batchNorm(Tensor& x, const std::string& name)
{
    constexpr float momentum = 0.1F;
    const int rows = x.value.rows(), width = x.value.columns();
    const Matrix& gain = parameter(name + ".gain", Parameter::Role::Bias, 1, width, 1, 0).value;
    const Matrix& shift = parameter(name + ".shift", Parameter::Role::Bias, 1, width, 0, 0).value;
    Matrix mean = parameter(name + ".mean", Parameter::Role::RunningStatistic, 1, width, 0, 0).value;
    Matrix variance = parameter(name + ".variance", Parameter::Role::RunningStatistic, 1, width, 1, 0).value;
    if (m_trainable) {
        mean = variance = Matrix(1, width);
        addRowsTo(mean, x.value);
        view(mean) /= static_cast<float>(rows);
        for (int r = 0; r < rows; ++r)
            view(variance).array() += (view(x.value).row(r) - view(mean)).array().square() / rows;
        for (const auto& [suffix, batch] : {std::pair(".mean", &mean), {".variance", &variance}}) {
            auto running = view(m_trainable->at(name + suffix).value);
            running += momentum * (view(*batch) - running);
        }
    }
    const Eigen::Array<float, 1, Eigen::Dynamic> scale = (view(variance).row(0).array().abs() + 1e-5F).sqrt().inverse();
    Matrix normalised(rows, width), y(rows, width);
    view(normalised).array() = (view(x.value).rowwise() - view(mean).row(0)).array().rowwise() * scale;
    view(y).array() =
        (view(normalised).array().rowwise() * view(gain).row(0).array()).rowwise() + view(shift).row(0).array();
    return add(std::move(y), [this, &x, &gain, name, scale, normalised = std::move(normalised)](const Tensor& out) {
        Matrix gainGradient(1, normalised.columns()), shiftGradient = gainGradient;
        addRowsTo(shiftGradient, out.gradient);
        for (int r = 0; r < normalised.rows(); ++r)
            view(gainGradient) += view(out.gradient).row(r).cwiseProduct(view(normalised).row(r));
        view(m_trainable->at(name + ".gain").gradient) += view(gainGradient);
        view(m_trainable->at(name + ".shift").gradient) += view(shiftGradient);
        for (int r = 0; r < normalised.rows(); ++r) {
            const auto shared = view(shiftGradient).row(0).array() +
                                view(normalised).row(r).array() * view(gainGradient).row(0).array();
            view(x.gradient).row(r).array() +=
                scale * view(gain).row(0).array() * (view(out.gradient).row(r).array() - shared / normalised.rows());
        }
    });
}

template <class Value, class Derivative>
Tensor& Tape::map(Tensor& x, Value value, Derivative derivative)
{
    Matrix y(x.value.rows(), x.value.columns());
    view(y).array() = value(view(x.value).array());
    return add(std::move(y), [&x, derivative](const Tensor& out) {
        const auto results = out.value.values(), incoming = out.gradient.values();
        const auto outgoing = x.gradient.values();
        for (size_t i = 0; i < results.size(); ++i)
            outgoing[i] += incoming[i] * derivative(results[i]);
    });
}

Tensor& Tape::relu(Tensor& x)
{
    // 1 where y > 0 and otherwise 0. A comparison of floats would become a branch, mispredicted for every other unit.
    const auto step = [](float y) {
        const int mask = -(std::bit_cast<int>(y) > 0);
        return std::bit_cast<float>(mask & std::bit_cast<int>(1.0F));
    };
    return map(
        x, [](const auto& values) { return values.max(0.0F); }, step);
}

Tensor& Tape::sigmoid(Tensor& x)
{
    return map(
        x, [](const auto& values) { return values.logistic(); }, [](float y) { return y * (1 - y); });
}

Tensor& Tape::complement(Tensor& x, float constant)
{
    return map(
        x, [constant](const auto& values) { return constant - values; }, [](float) { return -1.0F; });
}

Tensor& Tape::sum(Tensor& a, Tensor& b, float scale)
{
    Matrix y = a.value;
    view(y) = scale * (view(y) + view(b.value));
    return add(std::move(y), [&a, &b, scale](const Tensor& out) {
        for (Tensor* term : {&a, &b})
            view(term->gradient) += scale * view(out.gradient);
    });
}

Tensor& Tape::product(Tensor& a, Tensor& b)
{
    Matrix y = a.value;
    view(y).array() *= view(b.value).array();
    return add(std::move(y), [&a, &b](const Tensor& out) {
        view(a.gradient) += view(out.gradient).cwiseProduct(view(b.value));
        view(b.gradient) += view(out.gradient).cwiseProduct(view(a.value));
    });
}

Tensor& Tape::columns(Tensor& x, int first, int count)
{
    Matrix y(x.value.rows(), count);
    view(y) = view(x.value).middleCols(first, count);
    return add(std::move(y), [&x, first, count](const Tensor& out) {
        view(x.gradient).middleCols(first, count) += view(out.gradient);
    });
}

Tensor& Tape::twoLogits(Tensor& x)
{
    Matrix y(x.value.rows(), 2);
    view(y).col(1) = view(x.value);
    return add(std::move(y), [&x](const Tensor& out) { view(x.gradient) += view(out.gradient).col(1); });
}

Tensor& Tape::sparsemax(Tensor& x)
{
    Matrix y = x.value;
    for (int r = 0; r < y.rows(); ++r) {
        // Raising the threshold to where the entries above it sum to one converges in a few rounds, with no sorting.
        auto row = view(y).row(r).array();
        float threshold = row.maxCoeff() - 1;
        for (Eigen::Index previous = row.size() + 1;;) {
            const Eigen::Index support = (row > threshold).count();
            if (support == 0 || support >= previous)
                break;
            threshold += ((row - threshold).max(0.0F).sum() - 1) / support;
            previous = support;
        }
        row = (row - threshold).max(0.0F);
    }
    return add(std::move(y), [&x](const Tensor& out) {
        for (int r = 0; r < out.value.rows(); ++r) {
            const auto inSupport = (view(out.value).row(r).array() > 0).cast<float>().eval();
            const auto incoming = view(out.gradient).row(r).array();
            view(x.gradient).row(r).array() +=
                inSupport * (incoming - (inSupport * incoming).sum() / std::max(inSupport.sum(), 1.0F));
        }
    });
}

void Tape::penaliseEntropy(Tensor& probabilities, float weight)
{
    const float scale = weight / probabilities.value.rows();
    for (size_t i = 0; m_trainable && i < probabilities.value.values().size(); ++i) {
        if (const float p = probabilities.value.values()[i]; p > 0) {
            const float logarithm = std::log(p);
            m_loss -= scale * p * logarithm;
            probabilities.gradient.values()[i] -= scale * (logarithm + 1);
        }
    }
}

double Tape::backward(Tensor& logits, const std::vector<int>& truth, const std::vector<float>& classWeights,
                      float focalGamma)
{
    m_loss += focalLoss(logits.value, truth, classWeights, focalGamma, &logits.gradient);
    std::for_each(m_backwardSteps.rbegin(), m_backwardSteps.rend(), [](const auto& step) { step(); });
    return m_loss;
}

} // namespace nico
