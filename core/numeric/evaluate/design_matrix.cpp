#include "core/numeric/evaluate/design_matrix.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/numeric/learn/prepare/encoder.h"

namespace nico {

DesignMatrix::DesignMatrix(const Dataset& data, const std::vector<Coding>& codings)
{
    const Encoder encoder = Encoder::fit(data);
    const auto& outputs = encoder.outputs();
    std::vector<int> columns;
    for (int c = 0; c < sizeOf(outputs); ++c) {
        const int feature = outputs[c].feature, category = outputs[c].category;
        const Coding coding = codings.empty() ? Coding() : codings[feature];
        // A reference that nobody has gives way to the first category that somebody has.
        const bool hasReference = std::ranges::any_of(outputs, [&](const Encoder::Output& other) {
            return other.feature == feature && other.category == coding.reference;
        });
        const int reference =
            hasReference ? coding.reference : std::ranges::find(outputs, feature, &Encoder::Output::feature)->category;
        if (category >= 0 && category == reference)
            continue;
        columns.push_back(c);
        terms.push_back({feature, category, reference, category < 0 ? coding.unit : 1});
        scales.push_back(terms.back().unit / outputs[c].sd);
    }
    x = toDoubles(encoder.apply(data.x).pickColumns(columns));
}

std::vector<TermEffect> DesignMatrix::effectsOf(const LikelihoodFit& fit, const Eigen::MatrixXd& covariance,
                                                bool areRatios) const
{
    const auto shown = [&](double value) { return areRatios ? std::exp(value) : value; };
    std::vector<TermEffect> effects(terms.size());
    for (int i = 0; i < sizeOf(terms); ++i) {
        const double value = fit.isEstimable(i) ? fit.coefficients[i] * scales[i] : missingValue;
        const double error = std::sqrt(covariance(i, i)) * scales[i];
        effects[i] = {
            terms[i],
            {shown(value), shown(value - z95 * error), shown(value + z95 * error), twoSidedNormalP(value / error)}};
    }
    return effects;
}

} // namespace nico
