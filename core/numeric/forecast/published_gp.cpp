#include "core/numeric/forecast/published_gp.h"

#include "core/base/sequence.h"
#include "core/numeric/forecast/methods.h"
#include "core/numeric/minimise.h"
#include "core/numeric/summary.h"

#include <Eigen/Cholesky>

#include <numbers>

namespace nico {
namespace {

enum KernelParameter {
    Lin,
    Bias,
    Rbf,
    Per,
    Sm1,
    Sm2,
    Noise,
    RbfLength,
    PerLength,
    Sm1Length,
    Sm2Length,
    Sm1Scale,
    Sm2Scale,
    ParameterCount
};
using Thetas = Eigen::Array<double, ParameterCount, 1>;

Thetas thetasOf(const PublishedGp::LogParameters& logs)
{
    return Eigen::Map<const Thetas>(logs.data()).max(-12).min(6).exp();
}

/// All but the linear term depend on the lag alone. For each lag, the kernel's derivative by each log parameter;
/// those by the variances sum to the kernel itself.
Eigen::Matrix<double, ParameterCount, Eigen::Dynamic> derivativesByLag(const Thetas& theta, int lags,
                                                                       double daysPerUnit)
{
    Eigen::Matrix<double, ParameterCount, Eigen::Dynamic> all = Eigen::MatrixXd::Zero(ParameterCount, lags);
    const auto squaredExponential = [](double square) { return square < 120 ? std::exp(-square / 2) : 0; };
    for (int lag = 0; lag < lags; ++lag) {
        auto atLag = all.col(lag);
        const double distance = lag / daysPerUnit;
        atLag[Bias] = theta[Bias];
        if (lag < 7) {
            const double wave = std::pow(std::sin(std::numbers::pi * lag / 7) / theta[PerLength], 2);
            atLag[Per] = theta[Per] * squaredExponential(wave);
            atLag[PerLength] = atLag[Per] * wave;
        } else {
            atLag[Per] = all(Per, lag - 7);
            atLag[PerLength] = all(PerLength, lag - 7);
        }
        for (const auto& [variance, length, scale] :
             {std::array<int, 3>{Rbf, RbfLength, -1}, {Sm1, Sm1Length, Sm1Scale}, {Sm2, Sm2Length, Sm2Scale}}) {
            const double square = distance * distance / (theta[length] * theta[length]);
            const double envelope = theta[variance] * squaredExponential(square);
            if (envelope == 0)
                continue;
            const double phase = scale < 0 ? 0 : distance / theta[scale];
            atLag[variance] = envelope * std::cos(phase);
            atLag[length] = atLag[variance] * square;
            if (scale >= 0)
                atLag[scale] = envelope * std::sin(phase) * phase;
        }
    }
    all(Noise, 0) = theta[Noise];
    return all;
}

struct Inverse {
    Eigen::MatrixXd matrix;
    double logDeterminant = 0;
};

Inverse choleskyInverse(const Eigen::MatrixXd& matrix)
{
    const Eigen::LLT<Eigen::MatrixXd> factor(matrix);
    return {factor.solve(Eigen::MatrixXd::Identity(matrix.rows(), matrix.cols())),
            2 * factor.matrixLLT().diagonal().array().log().sum()};
}

/// Of the symmetric Toeplitz matrix with this first row, in quadratic time: Durbin's recursion gives the inverse's
/// first column, and the Gohberg-Semencul formula the rest.
Inverse toeplitzInverse(const Eigen::VectorXd& row)
{
    const Eigen::Index size = row.size();
    Eigen::VectorXd filter = Eigen::VectorXd::Unit(size, 0), mirrored = Eigen::VectorXd::Zero(size);
    double error = row[0], logDeterminant = std::log(error);
    for (Eigen::Index k = 1; k < size; ++k) {
        mirrored.head(k) = filter.head(k).reverse();
        const double reflection = -mirrored.head(k).dot(row.segment(1, k)) / error;
        filter.segment(1, k) += reflection * mirrored.head(k);
        error *= 1 - reflection * reflection;
        logDeterminant += std::log(error);
    }
    Inverse inverse{Eigen::MatrixXd(size, size), logDeterminant};
    const Eigen::VectorXd forward = filter.tail(size - 1), backward = forward.reverse();
    inverse.matrix.col(0) = filter / error;
    for (Eigen::Index c = 1; c < size; ++c) {
        inverse.matrix(0, c) = inverse.matrix(c, 0);
        inverse.matrix.col(c).tail(size - 1) = inverse.matrix.col(c - 1).head(size - 1) +
                                               forward[c - 1] / error * forward - backward[c - 1] / error * backward;
    }
    return inverse;
}

/// Of the covariance of the observed days, from its value at each lag.
Inverse stationaryInverse(const Eigen::VectorXd& byLag, const std::vector<int>& offsets)
{
    const int span = offsets.back() + 1, count = sizeOf(offsets);
    if (3 * count < 2 * span)
        return choleskyInverse(Eigen::MatrixXd::NullaryExpr(
            count, count, [&](Eigen::Index a, Eigen::Index b) { return byLag[std::abs(offsets[a] - offsets[b])]; }));
    Inverse whole = toeplitzInverse(byLag.head(span));
    if (count == span)
        return whole;
    // A few gaps are taken out of the whole span's inverse by its Schur complement.
    const auto gaps = indicesWhere(span, [&](int day) { return !std::ranges::binary_search(offsets, day); });
    const Inverse ofGaps = choleskyInverse(whole.matrix(gaps, gaps));
    const Eigen::MatrixXd crossCovariance = whole.matrix(offsets, gaps);
    return {whole.matrix(offsets, offsets) - crossCovariance * ofGaps.matrix * crossCovariance.transpose(),
            whole.logDeterminant + ofGaps.logDeterminant};
}

/// The kernel under some parameters, and the inverse of the observed days' covariance.
struct KernelSystem {
    Eigen::Matrix<double, ParameterCount, Eigen::Dynamic> derivatives;
    Eigen::VectorXd byLag;
    Eigen::VectorXd times;
    Inverse inverse;

    KernelSystem(const Thetas& theta, const std::vector<int>& offsets, int lags, double daysPerUnit)
        : derivatives(derivativesByLag(theta, lags, daysPerUnit)),
          byLag(derivatives.topRows<Noise + 1>().colwise().sum()),
          times((Eigen::Map<const Eigen::ArrayXi>(offsets.data(), sizeOf(offsets)).cast<double>() + 1) / daysPerUnit)
    {
        byLag[0] += 1e-8;
        inverse = stationaryInverse(byLag, offsets);
        // The linear term has rank one (Sherman and Morrison).
        const Eigen::VectorXd solvedTimes = inverse.matrix * times;
        const double determinantRatio = 1 + theta[Lin] * times.dot(solvedTimes);
        inverse.matrix.noalias() -= (theta[Lin] / determinantRatio * solvedTimes) * solvedTimes.transpose();
        inverse.logDeterminant += std::log(determinantRatio);
    }
};

} // namespace

PublishedGp::PublishedGp(const CountSeries& past, double daysPerUnit) : m_daysPerUnit(daysPerUnit)
{
    const CountSeries used(std::ranges::upper_bound(past, past.back().day - maxSpanDays, {}, &DayCount::day),
                           past.end());
    const Summary summary = summarise(countsOf(used));
    m_firstDay = used.front().day;
    m_centre = summary.mean;
    m_scale = summary.sd > 0 ? summary.sd : 1;
    for (const DayCount& entry : used) {
        m_offsets.push_back(entry.day - m_firstDay);
        m_values.push_back((entry.count - m_centre) / m_scale);
    }
}

PublishedGp::Posterior PublishedGp::evaluate(const LogParameters& logs, std::span<double> gradient) const
{
    const int count = sizeOf(m_offsets), lags = m_offsets.back() + 1;
    const Thetas theta = thetasOf(logs);
    const KernelSystem system(theta, m_offsets, lags, m_daysPerUnit);
    const Eigen::MatrixXd& inverse = system.inverse.matrix;
    const Eigen::Map<const Eigen::VectorXd> values(m_values.data(), count);
    const Eigen::VectorXd weights = inverse * values;
    const double logTwoPi = std::log(2 * std::numbers::pi);
    Posterior posterior{-(values.dot(weights) + system.inverse.logDeterminant + count * logTwoPi) / 2};

    // The derivative by a parameter is half the trace of (weights weights' - inverse) times the kernel's derivative.
    Eigen::VectorXd sumsByLag = Eigen::VectorXd::Zero(lags);
    for (int a = 0; a < count; ++a)
        for (int b = a; b < count; ++b)
            sumsByLag[m_offsets[b] - m_offsets[a]] += weights[a] * weights[b] - inverse(b, a);
    sumsByLag[0] /= 2;
    Eigen::Matrix<double, ParameterCount, 1> likelihoodGradient = system.derivatives * sumsByLag;
    likelihoodGradient[Lin] =
        theta[Lin] / 2 * (std::pow(weights.dot(system.times), 2) - system.times.dot(inverse * system.times));
    for (int i = 0; i < ParameterCount; ++i) {
        const double bounded = std::log(theta[i]), distance = logs[i] - priorMeans[i];
        posterior.logPrior -= (logTwoPi + distance * distance) / 2 + bounded;
        posterior.logJacobian += std::log(-std::expm1(-theta[i]));
        // Beyond the bounds only the prior still changes, and it leads back.
        const bool isWithinBounds = std::abs(bounded - logs[i]) < 1e-9;
        gradient[i] = (isWithinBounds ? likelihoodGradient[i] - 1 + theta[i] / std::expm1(theta[i]) : 0) - distance;
    }
    return posterior;
}

PublishedGp::LogParameters PublishedGp::fit() const
{
    // Per observation, so that the search's first step has a sensible length whatever the diary's.
    const double scale = -1.0 / std::max(sizeOf(m_values), 10);
    LogParameters logs{};
    const auto loss = [&](std::span<const double> point, std::span<double> gradient) {
        std::ranges::copy(point, logs.begin());
        const double value = scale * evaluate(logs, gradient).total();
        // Where rounding breaks the factorisation, the point is simply a very poor one.
        std::ranges::transform(gradient, gradient.begin(),
                               [&](double derivative) { return std::isfinite(value) ? scale * derivative : 0; });
        return std::isfinite(value) ? value : 1e9;
    };
    std::ranges::copy(minimise(loss, std::vector<double>(ParameterCount), 1e-8), logs.begin());
    return logs;
}

std::vector<DayForecast> PublishedGp::predict(const LogParameters& logs, const std::vector<int>& days) const
{
    const Thetas theta = thetasOf(logs);
    const KernelSystem system(theta, m_offsets, days.back() - m_firstDay + 1, m_daysPerUnit);
    const Eigen::VectorXd weights =
        system.inverse.matrix * Eigen::Map<const Eigen::VectorXd>(m_values.data(), sizeOf(m_values));
    std::vector<DayForecast> forecasts;
    for (const int day : days) {
        const double time = (day - m_firstDay + 1) / m_daysPerUnit;
        Eigen::VectorXd crossCovariance = theta[Lin] * time * system.times;
        for (int i = 0; i < sizeOf(m_offsets); ++i)
            crossCovariance[i] += system.byLag[day - m_firstDay - m_offsets[i]];
        const double variance =
            system.byLag[0] + theta[Lin] * time * time - crossCovariance.dot(system.inverse.matrix * crossCovariance);
        forecasts.push_back(normalForecast(day, m_centre + m_scale * crossCovariance.dot(weights),
                                           m_scale * std::sqrt(std::max(variance, theta[Noise]))));
    }
    return forecasts;
}

} // namespace nico
