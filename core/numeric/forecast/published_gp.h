#pragma once

#include "core/numeric/forecast/series.h"

#include <array>
#include <span>

namespace nico {

/// Paper C's model, from Corani, Benavoli and Zaffalon (2021): a Gaussian process on standardised counts whose kernel
/// sums a linear, a constant, an RBF, a weekly and two spectral terms, with log-normal priors on its 13 parameters.
class PublishedGp {
public:
    /// The logs of: the variances of LIN, BIAS, RBF, PER, SM1, SM2 and the noise; the lengths of RBF, PER, SM1 and
    /// SM2; and the cosine scales of SM1 and SM2.
    using LogParameters = std::array<double, 13>;
    static constexpr LogParameters priorMeans{-1.5, -1.5, -1.5, -1.5, -1.5, -1.5, -1.5, 1.1, 0.2, -0.7, 1.1, 0.5, 1.6};
    /// Its work grows with the cube of a patchy diary's length, so older days are not used.
    static constexpr int maxSpanDays = 1100;

    /// The three terms that the fit maximises together.
    struct Posterior {
        double logLikelihood = 0;
        double logPrior = 0;
        /// Of the reference code's softplus parameters, without which the optimum would be another.
        double logJacobian = 0;

        [[nodiscard]] double total() const { return logLikelihood + logPrior + logJacobian; }
    };

    /// Time is counted in units of `daysPerUnit`, which decides what the priors mean.
    explicit PublishedGp(const CountSeries& past, double daysPerUnit = 1);

    /// Also writes the gradient of the total.
    [[nodiscard]] Posterior evaluate(const LogParameters& logs, std::span<double> gradient) const;
    /// The maximum from every parameter at 1.
    [[nodiscard]] LogParameters fit() const;
    [[nodiscard]] std::vector<DayForecast> predict(const LogParameters& logs, const std::vector<int>& days) const;

private:
    int m_firstDay;
    double m_daysPerUnit;
    double m_centre;
    double m_scale;
    /// Days from the first, and their standardised counts.
    std::vector<int> m_offsets;
    std::vector<double> m_values;
};

} // namespace nico
