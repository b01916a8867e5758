#pragma once

#include "core/numeric/learn/learner.h"

namespace nico {

class Tape;
struct Tensor;

/// Takes a batch through the layers, to a logit for each class.
using Architecture = Tensor& (*)(Tape& tape, Tensor& x, int classes, const Settings& settings);

struct TrainingPlan {
    int epochs;
    int batch;
    double rate;
    /// L2 on the weights, as scikit-learn's alpha.
    double penalty = 0;
    /// Decoupled from the gradient, as in AdamW.
    double decay = 0;
    /// Of the focal loss; 0 for cross-entropy.
    float focalGamma = 0;
    /// Early stopping: after so many epochs without a lower loss; 0 for never.
    int patience = 0;
    /// With a share above 0, that loss is taken on training rows set aside, and the best epoch's weights are kept.
    double validationFraction = 0;
};

/// Trains with Adam on shuffled batches.
ModelPointer trainNetwork(Architecture architecture, const Settings& settings, const TrainingPlan& plan,
                          const TrainingSet& training, Seed seed, const Progress& progress);

ModelPointer loadNetwork(Architecture architecture, const Json& stored, ModelShape shape);

template <Architecture Layers>
ModelPointer loadNetworkOf(const Json& stored, ModelShape shape)
{
    return loadNetwork(Layers, stored, shape);
}

/// A layer's width from a setting. Throws unless it is sensible, since settings can come from a file.
int checkedWidth(double width);

} // namespace nico
