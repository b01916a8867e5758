#include "core/numeric/evaluate/regression.h"

#include "core/numeric/evaluate/design_matrix.h"

namespace nico {

std::vector<TermEffect> regress(const Dataset& data, int positive, EffectKind kind, const std::vector<Coding>& codings,
                                const Progress& progress)
{
    const DesignMatrix design(data, codings);
    BinomialData rows{.x = Eigen::MatrixXd::Ones(data.rows(), design.x.cols() + 1),
                      .successes = Eigen::ArrayXd(data.rows()),
                      .trials = Eigen::ArrayXd::Ones(data.rows())};
    rows.x.leftCols(design.x.cols()) = design.x;
    std::ranges::transform(data.y, rows.successes.begin(), [&](int label) { return label == positive; });

    const GlmLink link = std::array{GlmLink::Logit, GlmLink::Log, GlmLink::Identity}[static_cast<size_t>(kind)];
    const LikelihoodFit fit = fitGlm(rows, link, progress);
    const auto people = groupsOf(data.person);
    const bool trustsModel = link == GlmLink::Logit && sizeOf(people) == data.rows();
    return design.effectsOf(fit, trustsModel ? fit.covariance : robustCovariance(fit, rows, link, people),
                            link != GlmLink::Identity);
}

} // namespace nico
