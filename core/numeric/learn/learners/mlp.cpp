#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/networks/network.h"
#include "core/numeric/learn/networks/tape.h"
#include "core/numeric/learn/stored.h"

namespace nico {
namespace {

ModelPointer fitMlp(const TrainingSet& training, const Settings& settings, Seed seed, const Progress& progress)
{
    const TrainingPlan plan{.epochs = settings.integer("epochs"),
                            .batch = 200,
                            .rate = settings.number("rate"),
                            .penalty = settings.number("alpha"),
                            .patience = 10};
    return trainNetwork(mlpLayers, settings, plan, training, seed, progress);
}

Settings mlpDefaults(double layers, double units)
{
    return {{{"layers", layers},
             {"units", units},
             {"activation", "relu"},
             {"alpha", 1e-4},
             {"rate", 1e-3},
             {"epochs", 200.0}}};
}

} // namespace

Tensor& mlpLayers(Tape& tape, Tensor& x, int classes, const Settings& settings)
{
    constexpr int maxLayers = 16;
    const int layers = checkedWidth(settings.number("layers"));
    requireIntact(layers <= maxLayers, "layers");
    const bool sigmoid = settings.text("activation") == "sigmoid";
    const auto dense = [&](Tensor& in, int layer, int width) -> Tensor& {
        // Glorot and Bengio's range, as scikit-learn has it.
        const float range = std::sqrt((sigmoid ? 2.0F : 6.0F) / (in.value.columns() + width));
        return tape.linear(in, "layer" + std::to_string(layer), width, range);
    };
    Tensor* hidden = &x;
    for (int layer = 0; layer < layers; ++layer) {
        Tensor& linear = dense(*hidden, layer, checkedWidth(settings.number("units")));
        hidden = sigmoid ? &tape.sigmoid(linear) : &tape.relu(linear);
    }
    return classes == 2 ? tape.twoLogits(dense(*hidden, layers, 1)) : dense(*hidden, layers, classes);
}

Learner mlpLearner()
{
    return {
        .id = "mlp", .label = "MLP", .defaults = mlpDefaults(1, 100), .fit = fitMlp, .load = loadNetworkOf<mlpLayers>};
}

Learner deepMlpLearner()
{
    return {.id = "deep-mlp",
            .label = "Deep MLP",
            .defaults = mlpDefaults(3, 16),
            .fit = fitMlp,
            .load = loadNetworkOf<mlpLayers>};
}

} // namespace nico
