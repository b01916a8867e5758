#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/networks/network.h"
#include "core/numeric/learn/networks/tape.h"

namespace nico {
namespace {

ModelPointer fitResnn(const TrainingSet& training, const Settings& settings, Seed seed, const Progress& progress)
{
    const TrainingPlan plan{.epochs = settings.integer("epochs"),
                            .batch = 64,
                            .rate = settings.number("rate"),
                            .decay = 0.01,
                            .focalGamma = static_cast<float>(settings.number("focus"))};
    return trainNetwork(resnnLayers, settings, plan, training, seed, progress);
}

} // namespace

// Paper B's network: a residual block on the inputs, then three hidden layers of which the first is normalised.
Tensor& resnnLayers(Tape& tape, Tensor& x, int classes, const Settings& settings)
{
    const int units = checkedWidth(settings.number("units"));
    const auto layer = [&](Tensor& in, const char* name, int outputs) -> Tensor& {
        return tape.linear(in, name, outputs, 1 / std::sqrt(static_cast<float>(in.value.columns())));
    };
    Tensor& widened = tape.relu(layer(x, "widen", units));
    Tensor& block = tape.sum(x, layer(widened, "narrow", x.value.columns()));
    Tensor& first = tape.relu(tape.batchNorm(layer(block, "first", units), "norm"));
    Tensor& second = tape.relu(layer(first, "second", units));
    Tensor& third = tape.relu(layer(second, "third", units));
    return layer(third, "output", classes);
}

Learner resnnLearner()
{
    return {.id = "resnn",
            .label = "ResNN",
            .defaults = {{{"units", 512.0}, {"epochs", 20.0}, {"rate", 1e-4}, {"focus", 2.0}}},
            .fit = fitResnn,
            .load = loadNetworkOf<resnnLayers>};
}

} // namespace nico
