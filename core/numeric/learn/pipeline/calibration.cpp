#include "core/numeric/learn/pipeline/calibration.h"

#include "core/numeric/minimise.h"

#include <cmath>

namespace nico {
namespace {

/// Trees and KNN give exact zeros, which no slope could move.
float flooredLog(float probability)
{
    return std::log(probability + 1e-3F);
}

} // namespace

void Calibration::apply(Matrix& probabilities) const
{
    if (offsets.empty())
        return;
    for (int r = 0; r < probabilities.rows(); ++r)
        for (int k = 0; k < probabilities.columns(); ++k)
            probabilities(r, k) = slope * flooredLog(probabilities(r, k)) + offsets[k];
    softmaxRows(probabilities);
}

Calibration fitCalibration(const Matrix& probabilities, const std::vector<int>& truth, Calibrate what)
{
    const int classes = probabilities.columns();
    Matrix logs = probabilities;
    std::ranges::transform(logs.values(), logs.values().begin(), flooredLog);
    const auto slopeOf = [](double parameter) { return std::exp(std::clamp(parameter, -8.0, 4.0)); };

    // The parameters are the offsets and then the log of the slope, each with a weak normal prior on no change.
    const auto loss = [&](std::span<const double> parameters, std::span<double> gradient) {
        const double slope = slopeOf(parameters[classes]);
        double value = 0;
        for (int i = 0; i <= classes; ++i) {
            const double precision = i == classes ? 1 : 0.01;
            value += precision * parameters[i] * parameters[i] / 2;
            gradient[i] = precision * parameters[i];
        }
        std::vector<double> logits(classes);
        for (int r = 0; r < logs.rows(); ++r) {
            for (int k = 0; k < classes; ++k)
                logits[k] = slope * logs(r, k) + parameters[k];
            const double largest = std::ranges::max(logits);
            value += largest - logits[truth[r]];
            double sum = 0;
            for (double& entry : logits) {
                entry = std::exp(entry - largest);
                sum += entry;
            }
            value += std::log(sum);
            for (int k = 0; k < classes; ++k) {
                const double residual = logits[k] / sum - (truth[r] == k);
                if (what == Calibrate::Prevalence)
                    gradient[k] += residual;
                gradient[classes] += residual * slope * logs(r, k);
            }
        }
        return value;
    };
    const auto best = minimise(loss, std::vector<double>(classes + 1), 1e-7);
    return {.slope = static_cast<float>(slopeOf(best.back())), .offsets = {best.begin(), best.end() - 1}};
}

} // namespace nico
