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
                 float focus, Matrix* gradient)
{
    Matrix p = logits;
    softmaxRows(p);
    double loss = 0;
    for (int r = 0; r < p.rows(); ++r) {
        const float weight = classWeights[truth[r]] / p.rows();
        const float right = std::max(p(r, truth[r]), 1e-12F), wrong = std::max(1 - right, 1e-12F),
                    surprise = -std::log(right);
        const float damping = focus == 0 ? 1 : std::pow(wrong, focus);
        loss += weight * damping * surprise;
        const float scale = weight * damping * (1 + focus * right * surprise / wrong);
        for (int k = 0; gradient && k < p.columns(); ++k)
            (*gradient)(r, k) += scale * (p(r, k) - static_cast<float>(k == truth[r]));
    }
    return loss;
}

Tensor& Tape::add(Matrix value, std::function<void(const Tensor&)> carryBack)
{
    Tensor& result = m_tensors.emplace_back(Tensor{std::move(value)});
    if (m_learning) {
        result.gradient = Matrix(result.value.rows(), result.value.columns());
        m_steps.emplace_back([&result, carryBack = std::move(carryBack)] { carryBack(result); });
    }
    return result;
}

const Parameter& Tape::parameter(const std::string& name, Parameter::Role role, int rows, int columns, float centre,
                                 float range)
{
    if (m_learning && !m_learning->contains(name)) {
        Parameter& made = (*m_learning)[name] = {{Matrix(rows, columns), Matrix(rows, columns)}, role};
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
    view(y).rowwise() = view(parameter(name + ".offsets", Parameter::Role::Offset, 1, outputs, 0, range).value).row(0);
    simd::addProduct(y, x.value, weights);
    return add(std::move(y), [this, &x, &weights, name](const Tensor& out) {
        simd::addProduct(m_learning->at(name + ".weights").gradient, x.value, out.gradient, simd::Transposed::Left);
        addRowsTo(m_learning->at(name + ".offsets").gradient, out.gradient);
        if (&x != &m_tensors.front())
            simd::addProduct(x.gradient, out.gradient, weights, simd::Transposed::Right);
    });
}

Tensor& Tape::batchNorm(Tensor& x, const std::string& name)
{
    constexpr float momentum = 0.1F;
    const int rows = x.value.rows(), width = x.value.columns();
    const Matrix& gain = parameter(name + ".gain", Parameter::Role::Offset, 1, width, 1, 0).value;
    const Matrix& shift = parameter(name + ".shift", Parameter::Role::Offset, 1, width, 0, 0).value;
    Matrix mean = parameter(name + ".mean", Parameter::Role::Statistic, 1, width, 0, 0).value;
    Matrix variance = parameter(name + ".variance", Parameter::Role::Statistic, 1, width, 1, 0).value;
    if (m_learning) {
        mean = variance = Matrix(1, width);
        addRowsTo(mean, x.value);
        view(mean) /= static_cast<float>(rows);
        for (int r = 0; r < rows; ++r)
            view(variance).array() += (view(x.value).row(r) - view(mean)).array().square() / rows;
        for (const auto& [suffix, batch] : {std::pair(".mean", &mean), {".variance", &variance}}) {
            auto running = view(m_learning->at(name + suffix).value);
            running += momentum * (view(*batch) - running);
        }
    }
    const Eigen::Array<float, 1, Eigen::Dynamic> scale = (view(variance).row(0).array().abs() + 1e-5F).sqrt().inverse();
    Matrix standard(rows, width), y(rows, width);
    view(standard).array() = (view(x.value).rowwise() - view(mean).row(0)).array().rowwise() * scale;
    view(y).array() =
        (view(standard).array().rowwise() * view(gain).row(0).array()).rowwise() + view(shift).row(0).array();
    return add(std::move(y), [this, &x, &gain, name, scale, standard = std::move(standard)](const Tensor& out) {
        Matrix byGain(1, standard.columns()), byShift = byGain;
        addRowsTo(byShift, out.gradient);
        for (int r = 0; r < standard.rows(); ++r)
            view(byGain) += view(out.gradient).row(r).cwiseProduct(view(standard).row(r));
        view(m_learning->at(name + ".gain").gradient) += view(byGain);
        view(m_learning->at(name + ".shift").gradient) += view(byShift);
        for (int r = 0; r < standard.rows(); ++r) {
            const auto shared =
                view(byShift).row(0).array() + view(standard).row(r).array() * view(byGain).row(0).array();
            view(x.gradient).row(r).array() +=
                scale * view(gain).row(0).array() * (view(out.gradient).row(r).array() - shared / standard.rows());
        }
    });
}

template <class Value, class Slope>
Tensor& Tape::map(Tensor& x, Value value, Slope slope)
{
    Matrix y(x.value.rows(), x.value.columns());
    view(y).array() = value(view(x.value).array());
    return add(std::move(y), [&x, slope](const Tensor& out) {
        const auto results = out.value.values(), incoming = out.gradient.values();
        const auto outgoing = x.gradient.values();
        for (size_t i = 0; i < results.size(); ++i)
            outgoing[i] += incoming[i] * slope(results[i]);
    });
}

Tensor& Tape::relu(Tensor& x)
{
    // A comparison of floats would become a branch, which is mispredicted for every other unit.
    return map(
        x, [](const auto& values) { return values.max(0.0F); },
        [](float y) { return std::bit_cast<float>(-(std::bit_cast<int>(y) > 0) & std::bit_cast<int>(1.0F)); });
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
        // Raising the cut to where the entries above it sum to one converges in a few rounds, with no sorting.
        auto row = view(y).row(r).array();
        float cut = row.maxCoeff() - 1;
        for (Eigen::Index above = row.size() + 1, now = 0; (now = (row > cut).count()) < above && now > 0; above = now)
            cut += ((row - cut).max(0.0F).sum() - 1) / now;
        row = (row - cut).max(0.0F);
    }
    return add(std::move(y), [&x](const Tensor& out) {
        for (int r = 0; r < out.value.rows(); ++r) {
            const auto chosen = (view(out.value).row(r).array() > 0).cast<float>().eval();
            const auto incoming = view(out.gradient).row(r).array();
            view(x.gradient).row(r).array() +=
                chosen * (incoming - (chosen * incoming).sum() / std::max(chosen.sum(), 1.0F));
        }
    });
}

void Tape::penaliseEntropy(Tensor& shares, float weight)
{
    const float scale = weight / shares.value.rows();
    for (size_t i = 0; m_learning && i < shares.value.values().size(); ++i) {
        if (const float share = shares.value.values()[i]; share > 0) {
            const float logarithm = std::log(share);
            m_loss -= scale * share * logarithm;
            shares.gradient.values()[i] -= scale * (logarithm + 1);
        }
    }
}

double Tape::backward(Tensor& logits, const std::vector<int>& truth, const std::vector<float>& classWeights,
                      float focus)
{
    m_loss += focalLoss(logits.value, truth, classWeights, focus, &logits.gradient);
    std::for_each(m_steps.rbegin(), m_steps.rend(), [](const auto& step) { step(); });
    return m_loss;
}

} // namespace nico
