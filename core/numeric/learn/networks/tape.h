#pragma once

#include "core/numeric/matrix.h"
#include "core/numeric/random.h"

#include <deque>
#include <functional>
#include <map>
#include <string>

namespace nico {

/// A matrix in a network, with a row for each case, and the loss's gradient by each of its entries.
struct Tensor {
    Matrix value;
    Matrix gradient;
};

struct Parameter : Tensor {
    enum class Role { Weight, Bias, RunningStatistic };
    Role role;
};

/// By name. Two layers of one name share their parameters.
using Parameters = std::map<std::string, Parameter>;

/// One pass through a network, with reverse-mode automatic differentiation. Each call computes a layer and, in
/// training, records its backward step.
class Tape {
public:
    /// Inference, which changes no parameter and so can run on several threads.
    explicit Tape(const Parameters& parameters) : m_parameters(parameters) {}
    /// Training. A parameter that does not exist yet is made.
    Tape(Parameters& parameters, Random& random) : m_parameters(parameters), m_trainable(&parameters), m_random(&random)
    {
    }

    Tensor& input(Matrix x);
    /// New weights and biases are uniform within +-`range`.
    Tensor& linear(Tensor& x, const std::string& name, int outputs, float range);
    /// By the batch's mean and variance in training, and by their running averages afterwards.
    Tensor& batchNorm(Tensor& x, const std::string& name);
    Tensor& relu(Tensor& x);
    Tensor& sigmoid(Tensor& x);
    /// scale * (a + b).
    Tensor& sum(Tensor& a, Tensor& b, float scale = 1);
    Tensor& product(Tensor& a, Tensor& b);
    /// constant - x.
    Tensor& complement(Tensor& x, float constant);
    Tensor& columns(Tensor& x, int first, int count);
    /// One log-odds a row as two logits, of which the first is zero.
    Tensor& twoLogits(Tensor& x);
    /// Each row's nearest point on the probability simplex (Martins and Astudillo 2016).
    Tensor& sparsemax(Tensor& x);

    /// Adds `weight` times the mean entropy of the rows to the loss.
    void penaliseEntropy(Tensor& probabilities, float weight);
    /// Adds the mean focal loss, which for `focalGamma` 0 is cross-entropy, and backpropagates. Returns the loss.
    double backward(Tensor& logits, const std::vector<int>& truth, const std::vector<float>& classWeights,
                    float focalGamma);

private:
    Tensor& add(Matrix value, std::function<void(const Tensor&)> backwardStep);
    /// `value(x)` for each entry, and `derivative(result)` for the backward step.
    template <class Value, class Derivative>
    Tensor& map(Tensor& x, Value value, Derivative derivative);
    const Parameter& parameter(const std::string& name, Parameter::Role role, int rows, int columns, float centre,
                               float range);

    const Parameters& m_parameters;
    Parameters* m_trainable = nullptr;
    Random* m_random = nullptr;
    std::deque<Tensor> m_tensors;
    std::vector<std::function<void()>> m_backwardSteps;
    double m_loss = 0;
};

/// The mean focal loss of the logits; with `gradient`, its derivatives are added there.
double focalLoss(const Matrix& logits, const std::vector<int>& truth, const std::vector<float>& classWeights,
                 float focalGamma, Matrix* gradient = nullptr);

} // namespace nico
