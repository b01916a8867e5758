// TabNet (Arik and Pfister 2021): at each step an attentive mask picks inputs, and the steps' outputs are summed.
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/networks/network.h"
#include "core/numeric/learn/networks/tape.h"
#include "core/numeric/learn/stored.h"

namespace nico {
namespace {

Tensor& glorotLayer(Tape& tape, Tensor& x, const std::string& name, int outputs)
{
    return tape.linear(x, name, outputs, std::sqrt(6.0F / (x.value.columns() + outputs)));
}

/// Two GLU blocks whose weights all steps share, then two of the step's own.
Tensor& transformFeatures(Tape& tape, Tensor& x, const std::string& step, int width)
{
    Tensor* hidden = &x;
    for (int block = 0; block < 4; ++block) {
        const std::string blockName = step + ".block" + std::to_string(block);
        Tensor& both = tape.batchNorm(
            glorotLayer(tape, *hidden, block < 2 ? "shared" + std::to_string(block) : blockName, 2 * width), blockName);
        Tensor& gated = tape.product(tape.columns(both, 0, width), tape.sigmoid(tape.columns(both, width, width)));
        hidden = block == 0 ? &gated : &tape.sum(*hidden, gated, std::sqrt(0.5F));
    }
    return *hidden;
}

ModelPointer fitTabnet(const TrainingSet& training, const Settings& settings, Seed seed, const Progress& progress)
{
    // A batch is the size of the paper's ghost batches, so ordinary batch normalisation does their work.
    const TrainingPlan plan{.epochs = settings.integer("epochs"),
                            .batch = 128,
                            .rate = settings.number("rate"),
                            .penalty = settings.number("alpha"),
                            .patience = 15,
                            .validationFraction = 0.15};
    return trainNetwork(tabnetLayers, settings, plan, training, seed, progress);
}

} // namespace

Tensor& tabnetLayers(Tape& tape, Tensor& x, int classes, const Settings& settings)
{
    constexpr int maxSteps = 10;
    const int units = checkedWidth(settings.number("units")), steps = checkedWidth(settings.number("steps"));
    requireIntact(steps <= maxSteps, "layers");
    Tensor& inputs = tape.batchNorm(x, "input");
    Tensor* features = &transformFeatures(tape, inputs, "start", 2 * units);
    // How much of each input the earlier steps have left to use.
    Tensor* prior = &tape.input(Matrix(x.value.rows(), x.value.columns(), 1));
    Tensor* decision = &tape.input(Matrix(x.value.rows(), units));
    for (int step = 0; step < steps; ++step) {
        const std::string name = "step" + std::to_string(step);
        Tensor& attention =
            glorotLayer(tape, tape.columns(*features, units, units), name + ".attention", x.value.columns());
        Tensor& mask = tape.sparsemax(tape.product(*prior, tape.batchNorm(attention, name + ".attention")));
        tape.penaliseEntropy(mask, static_cast<float>(settings.number("sparsity") / steps));
        prior = &tape.product(*prior, tape.complement(mask, static_cast<float>(settings.number("relaxation"))));
        features = &transformFeatures(tape, tape.product(mask, inputs), name, 2 * units);
        decision = &tape.sum(*decision, tape.relu(tape.columns(*features, 0, units)));
    }
    return glorotLayer(tape, *decision, "output", classes);
}

Learner tabnetLearner()
{
    return {.id = "tabnet",
            .label = "TabNet",
            .defaults = {{{"units", 8.0},
                          {"steps", 3.0},
                          {"relaxation", 1.3},
                          {"sparsity", 1e-3},
                          {"rate", 0.02},
                          {"alpha", 0.3},
                          {"epochs", 100.0}}},
            .fit = fitTabnet,
            .load = loadNetworkOf<tabnetLayers>};
}

} // namespace nico
