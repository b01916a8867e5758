#include "core/numeric/learn/networks/network.h"

#include "core/numeric/learn/batches.h"
#include "core/numeric/learn/networks/simd_network.h"
#include "core/numeric/learn/networks/tape.h"
#include "core/numeric/learn/stored.h"

namespace nico {
namespace {

class NetworkModel : public Model {
public:
    NetworkModel(Architecture architecture, Settings settings, Parameters parameters, int classes)
        : m_architecture(architecture), m_settings(std::move(settings)), m_parameters(std::move(parameters)),
          m_classes(classes)
    {
        for (auto& [name, parameter] : m_parameters)
            parameter.gradient = {};
    }

    [[nodiscard]] Matrix logits(const Matrix& x) const
    {
        // A tape keeps every layer's output, so rows go through a few at a time.
        constexpr int batchSize = 96;
        return inBatches(x, batchSize, [this](const Matrix& batch) {
            Tape tape(m_parameters);
            return std::move(m_architecture(tape, tape.input(batch), m_classes, m_settings).value);
        });
    }

    [[nodiscard]] Matrix probabilities(const Matrix& x) const override
    {
        Matrix result = logits(x);
        softmaxRows(result);
        return result;
    }

    [[nodiscard]] Json save() const override
    {
        Json stored{{"settings", storeSettings(m_settings)}};
        for (const auto& [name, parameter] : m_parameters)
            stored["parameters"][name] = storeMatrix(parameter.value);
        return stored;
    }

private:
    Architecture m_architecture;
    Settings m_settings;
    Parameters m_parameters;
    int m_classes;
};

class Adam {
public:
    explicit Adam(const TrainingPlan& plan) : m_plan(plan) {}

    void step(Parameters& parameters, int batchRows)
    {
        ++m_steps;
        for (auto& [name, parameter] : parameters) {
            if (parameter.role == Parameter::Role::RunningStatistic)
                continue;
            auto& [first, second] = m_moments[&parameter];
            if (m_steps == 1)
                first = second = Matrix(parameter.value.rows(), parameter.value.columns());
            const double penalty = parameter.role == Parameter::Role::Weight ? m_plan.penalty / batchRows : 0;
            simd::adam(parameter.value, parameter.gradient, first, second,
                       {.rate = static_cast<float>(m_plan.rate / (1 - std::pow(simd::adamBeta1, m_steps))),
                        .secondScale = static_cast<float>(1 / (1 - std::pow(simd::adamBeta2, m_steps))),
                        .penalty = static_cast<float>(penalty),
                        .kept = static_cast<float>(1 - m_plan.rate * m_plan.decay)});
        }
    }

private:
    const TrainingPlan& m_plan;
    std::map<const Parameter*, std::pair<Matrix, Matrix>> m_moments;
    int m_steps = 0;
};

double squaredWeights(const Parameters& parameters)
{
    double sum = 0;
    for (const auto& [name, parameter] : parameters)
        if (const auto values = parameter.value.values(); parameter.role == Parameter::Role::Weight)
            sum += std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
    return sum;
}

} // namespace

int checkedWidth(double width)
{
    constexpr int maxWidth = 2048;
    requireIntact(width >= 1 && width <= maxWidth, "layers");
    return static_cast<int>(width);
}

ModelPointer trainNetwork(Architecture architecture, const Settings& settings, const TrainingPlan& plan,
                          const TrainingSet& training, Seed seed, const Progress& progress)
{
    constexpr double minImprovement = 1e-4;
    Random random(seed);
    std::vector<int> rows = indices(training.x.rows());
    random.shuffle(rows);
    const std::vector validation(rows.end() - static_cast<int>(plan.validationFraction * sizeOf(rows)), rows.end());
    rows.resize(rows.size() - validation.size());

    Parameters parameters;
    Adam adam(plan);
    const auto snapshot = [&] {
        return std::make_shared<NetworkModel>(architecture, settings, parameters, training.classes());
    };
    const auto trainEpoch = [&] {
        random.shuffle(rows);
        double loss = 0;
        // A last batch of one row is left out, since it has no variance to normalise by.
        for (int first = 0; first + 1 < sizeOf(rows); first += plan.batch) {
            progress.throwIfCancelled();
            const std::vector batch(rows.begin() + first, rows.begin() + std::min(first + plan.batch, sizeOf(rows)));
            Tape tape(parameters, random);
            Tensor& logits = architecture(tape, tape.input(training.x.pickRows(batch)), training.classes(), settings);
            const double batchLoss =
                tape.backward(logits, pick(training.y, batch), training.classWeights, plan.focalGamma);
            loss += batchLoss * sizeOf(batch) / sizeOf(rows);
            adam.step(parameters, sizeOf(batch));
        }
        if (plan.penalty > 0)
            loss += plan.penalty / 2 * squaredWeights(parameters) / std::min(plan.batch, sizeOf(rows));
        return loss;
    };

    std::shared_ptr<NetworkModel> best;
    double bestLoss = std::numeric_limits<double>::infinity();
    int stalledEpochs = 0;
    for (int epoch = 0; epoch < plan.epochs; ++epoch) {
        double loss = trainEpoch();
        const auto current = validation.empty() ? nullptr : snapshot();
        if (current)
            loss = focalLoss(current->logits(training.x.pickRows(validation)), pick(training.y, validation),
                             training.classWeights, plan.focalGamma);
        stalledEpochs = loss > bestLoss - minImprovement ? stalledEpochs + 1 : 0;
        if (loss < bestLoss) {
            bestLoss = loss;
            best = current;
        }
        if (plan.patience > 0 && stalledEpochs > plan.patience)
            break;
    }
    return best ? best : snapshot();
}

ModelPointer loadNetwork(Architecture architecture, const Json& stored, ModelShape shape)
{
    // A pass over blank rows makes every parameter, and so tells which shapes the stored ones must have.
    const Settings settings = loadSettings(stored.at("settings"));
    Parameters parameters;
    Random random(0);
    Tape tape(parameters, random);
    architecture(tape, tape.input(Matrix(2, shape.inputs)), shape.classes, settings);
    for (auto& [name, parameter] : parameters)
        parameter.value =
            loadMatrix(stored.at("parameters").at(name), parameter.value.rows(), parameter.value.columns());
    return std::make_shared<NetworkModel>(architecture, settings, std::move(parameters), shape.classes);
}

} // namespace nico
