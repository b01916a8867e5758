#include "core/numeric/evaluate/survival.h"

#include "core/numeric/evaluate/design_matrix.h"

#include <map>
#include <utility>

namespace nico {
namespace {

Likelihood emptyLikelihood(Eigen::Index terms)
{
    return {0, Eigen::VectorXd::Zero(terms), Eigen::MatrixXd::Zero(terms, terms)};
}

/// Over some people: their relative hazards, and those times their covariates and times the squares of these.
struct HazardSums {
    double hazard = 0;
    Eigen::VectorXd first;
    Eigen::MatrixXd second;

    explicit HazardSums(Eigen::Index terms)
        : first(Eigen::VectorXd::Zero(terms)), second(Eigen::MatrixXd::Zero(terms, terms))
    {
    }

    void add(double own, const Eigen::VectorXd& covariates)
    {
        hazard += own;
        first += own * covariates;
        second += own * covariates * covariates.transpose();
    }
};

class PartialLikelihood {
public:
    PartialLikelihood(const Eigen::MatrixXd& x, const FollowedTimes& times) : m_x(x), m_times(times)
    {
        for (int r = 0; r < sizeOf(times); ++r)
            m_rowsByTime[times[r].time].push_back(r);
    }

    /// Hands over what each time with events contributes.
    void sweep(const Eigen::VectorXd& coefficients, const std::function<void(double, const Likelihood&)>& take) const
    {
        const Eigen::VectorXd predictor = m_x * coefficients;
        HazardSums atRisk(m_x.cols());
        for (const auto& [time, rows] : m_rowsByTime) {
            HazardSums tied(m_x.cols());
            Likelihood part = emptyLikelihood(m_x.cols());
            int events = 0;
            for (const int r : rows) {
                const Eigen::VectorXd covariates = m_x.row(r);
                atRisk.add(std::exp(predictor[r]), covariates);
                if (!m_times[r].hadEvent)
                    continue;
                ++events;
                tied.add(std::exp(predictor[r]), covariates);
                part.logValue += predictor[r];
                part.score += covariates;
            }
            // Efron: the tied leave the risk set in equal shares.
            for (int i = 0; i < events; ++i) {
                const double gone = 1.0 * i / events, hazard = atRisk.hazard - gone * tied.hazard;
                const Eigen::VectorXd mean = (atRisk.first - gone * tied.first) / hazard;
                part.logValue -= std::log(hazard);
                part.score -= mean;
                part.information += (atRisk.second - gone * tied.second) / hazard - mean * mean.transpose();
            }
            if (events > 0)
                take(time, part);
        }
    }

    Likelihood operator()(const Eigen::VectorXd& coefficients) const
    {
        Likelihood whole = emptyLikelihood(m_x.cols());
        sweep(coefficients, [&](double, const Likelihood& part) {
            whole.logValue += part.logValue;
            whole.score += part.score;
            whole.information += part.information;
        });
        return whole;
    }

private:
    const Eigen::MatrixXd& m_x;
    const FollowedTimes& m_times;
    std::map<double, std::vector<int>, std::greater<>> m_rowsByTime;
};

std::vector<TestResult> driftTests(const PartialLikelihood& likelihood, const LikelihoodFit& fit,
                                   const SurvivalCurve& everyone)
{
    std::map<double, double> failedBefore;
    double survival = 1;
    for (const SurvivalCurve::Step& step : everyone.steps)
        failedBefore[step.time] = 1 - std::exchange(survival, step.survival);

    // The score and information of each term's product with time, and that product's information with the terms.
    Likelihood products = emptyLikelihood(fit.coefficients.size());
    Eigen::MatrixXd shared = products.information;
    likelihood.sweep(fit.coefficients, [&](double time, const Likelihood& part) {
        const double scaled = failedBefore.at(time);
        products.score += scaled * part.score;
        products.information += scaled * scaled * part.information;
        shared += scaled * part.information;
    });
    const Eigen::MatrixXd variance = products.information - shared * fit.covariance * shared;
    std::vector<TestResult> tests(fit.coefficients.size());
    for (int i = 0; i < sizeOf(tests); ++i)
        if (fit.isEstimable(i) && variance(i, i) > 0)
            tests[i] = chiSquared(std::pow(products.score[i], 2) / variance(i, i), 1);
    return tests;
}

} // namespace

SurvivalCurve::SurvivalCurve(FollowedTimes times)
{
    std::ranges::sort(times, {}, &FollowedTime::time);
    for (int i = 0; i < sizeOf(times); ++i) {
        if (steps.empty() || steps.back().time != times[i].time)
            steps.push_back({.time = times[i].time, .atRisk = sizeOf(times) - i});
        ++(times[i].hadEvent ? steps.back().events : steps.back().censored);
    }
    double survival = 1, greenwood = 0;
    for (Step& step : steps) {
        survival *= 1 - 1.0 * step.events / step.atRisk;
        greenwood += 1.0 * step.events / step.atRisk / (step.atRisk - step.events);
        const double spread = survival == 1 ? 1 : std::exp(z95 * std::sqrt(greenwood) / -std::log(survival));
        step.survival = survival;
        step.low = std::pow(survival, spread);
        step.high = std::pow(survival, 1 / spread);
    }
}

int SurvivalCurve::atRisk(double time) const
{
    const auto step = std::ranges::lower_bound(steps, time, {}, &Step::time);
    return step == steps.end() ? 0 : step->atRisk;
}

int SurvivalCurve::events() const
{
    return std::accumulate(steps.begin(), steps.end(), 0, [](int sum, const Step& step) { return sum + step.events; });
}

Effect SurvivalCurve::median() const
{
    const auto reachesHalf = [&](double Step::*line) {
        const auto step = std::ranges::find_if(steps, [&](const Step& one) { return one.*line <= 0.5 + 1e-12; });
        return step == steps.end() ? missingValue : step->time;
    };
    return {reachesHalf(&Step::survival), reachesHalf(&Step::low), reachesHalf(&Step::high)};
}

TestResult logRankTest(const FollowedTimes& first, const FollowedTimes& second)
{
    FollowedTimes both = first;
    both.insert(both.end(), second.begin(), second.end());
    const SurvivalCurve own(first), pooled(both);
    double excess = own.events(), variance = 0;
    for (const SurvivalCurve::Step& step : pooled.steps) {
        const double share = 1.0 * own.atRisk(step.time) / step.atRisk;
        excess -= step.events * share;
        if (step.atRisk > 1)
            variance += step.events * share * (1 - share) * (step.atRisk - step.events) / (step.atRisk - 1);
    }
    return chiSquared(variance > 0 ? excess * excess / variance : missingValue, 1);
}

CoxFit fitCox(const Dataset& data, const FollowedTimes& times, const std::vector<Coding>& codings,
              const Progress& progress)
{
    const DesignMatrix design(data, codings);
    const PartialLikelihood likelihood(design.x, times);
    const LikelihoodFit fit = maximiseLikelihood(std::cref(likelihood), sizeOf(design.terms), progress);
    return {design.effectsOf(fit, fit.covariance, true), driftTests(likelihood, fit, SurvivalCurve(times))};
}

} // namespace nico
