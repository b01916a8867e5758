#pragma once

#include "core/numeric/matrix.h"

namespace nico {

/// Temperature scaling with a bias for each class: p'(k) is proportional to p(k)^slope * exp(offset(k)). Without
/// offsets it changes nothing.
struct Calibration {
    float slope = 1;
    std::vector<float> offsets;

    void apply(Matrix& probabilities) const;
};

enum class Calibrate {
    Confidence, ///< The slope alone, so that the likeliest class stays the one that was evaluated.
    Prevalence, ///< The offsets too, so that the mean probability is each class's real share.
};

/// By maximum likelihood, from predictions for rows that the model had not seen.
Calibration fitCalibration(const Matrix& probabilities, const std::vector<int>& truth, Calibrate what);

} // namespace nico
