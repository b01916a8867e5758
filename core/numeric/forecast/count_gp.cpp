#include "core/numeric/forecast/count_gp.h"

#include "core/base/sequence.h"
#include "core/numeric/forecast/count_likelihood.h"

#include <Eigen/Core>

namespace nico {
namespace {

// Sizes are SDs of the latent value, so 0.1 is about a tenth of the count.
struct Dynamics {
    double levelStepSd;
    double trendSd;
    double prior;
};
struct Weekdays {
    double sd;
    double prior;
};

constexpr std::array dynamicsGrid{Dynamics{0.008, 0, 0.55}, Dynamics{0.03, 0, 0.16}, Dynamics{0.08, 0, 0.04},
                                  Dynamics{0.008, 0.012, 0.235}, Dynamics{0.015, 0.04, 0.015}};
constexpr std::array weekdayGrid{Weekdays{0, 0.3}, Weekdays{0.1, 0.53}, Weekdays{0.25, 0.17}};
constexpr std::array<double, CountLikelihood::dispersions.size()> dispersionPriors{0.04, 0.15, 0.36, 0.25, 0.13, 0.07};

const double startLevel = std::log(10 + CountLikelihood::offset), startSd = 0.9;
constexpr double trendDamping = 0.985, arCoefficient = 0.6, arSd = 0.05;
/// A day's chance of a lasting jump, and of a one-day outlier, and their variances.
constexpr double jumpChance = 0.0002, jumpVariance = 1.5, outlierChance = 0.003, outlierVariance = 0.6;
/// A day's chance of quitting, and just after that of relapsing, which falls with time.
constexpr double quitChance = 0.0002, relapseChance = 0.02, relapseEasingDays = 21, changeVariance = 0.1;
const double zeroLevel = 0, stoppedLevel = std::log(0.7 + CountLikelihood::offset),
             habitLevel = std::log(4 + CountLikelihood::offset);
/// Keeps the latent value's spread wider than the likelihood's grid.
constexpr double dailyVariance = 0.03 * 0.03;
/// Evidence about the hyperparameters halves in about this many entries, since people change.
const double forgettingFactor = std::pow(0.5, 1.0 / 90);
constexpr int maxGapDays = 730;

/// Neighbouring weekdays are alike in part, as a weekend's are.
double weekdayCorrelation(int a, int b)
{
    if (a == b)
        return 1;
    const bool areAdjacent = weekdayIndex(a - b) == 1 || weekdayIndex(b - a) == 1;
    return areAdjacent ? 0.3 : 0;
}

/// An assumed-density filter for one choice of hyperparameters: the state's distribution is kept normal by matching
/// its moments after each entry.
class CountFilter {
public:
    CountFilter(Dynamics dynamics, Weekdays weekdays, int dispersion)
        : m_dynamics(dynamics), m_dispersion(dispersion),
          m_logPrior(std::log(dynamics.prior * weekdays.prior * dispersionPriors[dispersion]))
    {
        m_mean[Level] = startLevel;
        m_covariance.diagonal().head<3>() << startSd * startSd, dynamics.trendSd * dynamics.trendSd, arSd * arSd;
        for (int a = 0; a < 7; ++a)
            for (int b = 0; b < 7; ++b)
                m_covariance(FirstWeekday + a, FirstWeekday + b) = weekdays.sd * weekdays.sd * weekdayCorrelation(a, b);
    }

    [[nodiscard]] int dispersion() const { return m_dispersion; }
    [[nodiscard]] double logWeight() const { return m_logPrior + m_logEvidence; }

    void advance(int days)
    {
        for (int day = 0; day < std::min(days, maxGapDays); ++day) {
            m_mean[Level] += m_mean[Trend];
            m_covariance.row(Level) += m_covariance.row(Trend);
            m_covariance.col(Level) += m_covariance.col(Trend);
            m_covariance(Level, Level) += m_dynamics.levelStepSd * m_dynamics.levelStepSd;
            decay(Trend, trendDamping, m_dynamics.trendSd);
            decay(Autoregressive, arCoefficient, arSd);
            // Far from any entry, no less is known than at the start.
            if (m_covariance(Level, Level) > 2 * startSd * startSd)
                decay(Level, 0.98, 0);
        }
    }

    /// `days` is the time since the entry before, in which a jump may have happened.
    void observe(const DayCount& entry, int days)
    {
        // A recalled count gets the widest dispersion in every filter, so it says little of level and nothing of
        // spread.
        const int dispersion = entry.recalled ? sizeOf(CountLikelihood::dispersions) - 1 : m_dispersion;
        const auto likelihood = CountLikelihood::table().of(dispersion, static_cast<int>(std::lround(entry.count)));
        const State loading = loadingOn(entry.day), crossCovariance = m_covariance * loading;
        const double mean = loading.dot(m_mean), variance = loading.dot(crossCovariance) + dailyVariance;
        const auto regimes = regimesAfter(days);
        std::array<Update, regimeCount> updates{};
        double evidence = 1e-300;
        for (int i = 0; i < regimeCount; ++i) {
            if (regimes[i].chance > 0)
                updates[i] = tiltedMoments(likelihood, mean + regimes[i].shift, variance + regimes[i].variance);
            updates[i].mass *= regimes[i].chance;
            evidence += updates[i].mass;
        }
        m_logEvidence = forgettingFactor * m_logEvidence + std::log(evidence);

        // Every regime moves the state along `crossCovariance` and along the level, so the mixture is matched in that
        // plane.
        Eigen::Vector2d step = Eigen::Vector2d::Zero();
        Eigen::Matrix2d secondMoment = Eigen::Matrix2d::Zero();
        for (int i = 0; i < regimeCount; ++i) {
            const auto& [mass, shift, second] = updates[i];
            const Eigen::Vector2d direction(1, regimes[i].lasts ? regimes[i].variance : 0);
            const Eigen::Vector2d move = shift * direction + Eigen::Vector2d(0, regimes[i].shift);
            step += mass / evidence * move;
            secondMoment += mass / evidence *
                            ((second - shift * shift) * direction * direction.transpose() + move * move.transpose());
            secondMoment(1, 1) += mass / evidence * direction[1];
        }
        Eigen::Matrix<double, Size, 2> plane;
        plane << crossCovariance, State::Unit(Level);
        m_mean += plane * step;
        m_covariance += (plane * (secondMoment - step * step.transpose())).eval().lazyProduct(plane.transpose());
        trackHabit(days);
    }

    /// Adds this filter's distribution of the latent value on `day`, which is `days` after the last entry.
    void addTo(std::span<double> grid, int day, int days, double weight) const
    {
        const State loading = loadingOn(day);
        const double mean = loading.dot(m_mean), variance = loading.dot(m_covariance * loading) + dailyVariance;
        for (const Regime& regime : regimesAfter(days))
            forEachNormalPoint(mean + regime.shift, variance + regime.variance,
                               [&](int point, double share, double) { grid[point] += weight * regime.chance * share; });
    }

private:
    enum Component { Level, Trend, Autoregressive, FirstWeekday, Size = FirstWeekday + 7 };
    using State = Eigen::Matrix<double, Size, 1>;
    /// One thing that may have happened to the latent value since the last entry.
    struct Regime {
        double chance;
        double shift;
        double variance;
        /// Otherwise it touches this day alone.
        bool lasts;
    };
    static constexpr int regimeCount = 4;
    /// What one entry does to a normal latent value: its probability, and the mean's and the second moment's
    /// changes, each divided by the variance as often as it has its unit.
    struct Update {
        double mass;
        double shift;
        double second;
    };

    [[nodiscard]] bool hasStopped() const { return m_mean[Level] < stoppedLevel && m_habit > habitLevel; }

    /// The habit follows the level up quickly and down slowly, and stands still once they have stopped.
    void trackHabit(int days)
    {
        if (hasStopped()) {
            m_daysStopped += days;
            return;
        }
        m_daysStopped = 0;
        const bool followsQuickly = m_mean[Level] > m_habit || days == 0;
        m_habit = std::lerp(m_habit, m_mean[Level], followsQuickly ? 0.3 : 0.05);
    }

    /// Nothing; an outlier; a lasting jump; and quitting, or for someone who has stopped, a return to the old habit.
    [[nodiscard]] std::array<Regime, regimeCount> regimesAfter(int days) const
    {
        const double jump = -std::expm1(-jumpChance * days);
        const double changeHazard = hasStopped() ? relapseChance / (1 + m_daysStopped / relapseEasingDays) : quitChance;
        const double changePoint = -std::expm1(-days * changeHazard);
        const double levelAfterChange = hasStopped() ? m_habit - 0.2 : zeroLevel;
        const double stay = (1 - jump) * (1 - changePoint);
        return {{{.chance = stay * (1 - outlierChance)},
                 {.chance = stay * outlierChance, .variance = outlierVariance},
                 {.chance = jump * (1 - changePoint), .variance = jumpVariance, .lasts = true},
                 {.chance = changePoint,
                  .shift = levelAfterChange - m_mean[Level],
                  .variance = changeVariance,
                  .lasts = true}}};
    }

    static State loadingOn(int day)
    {
        return State::Unit(Level) + State::Unit(Autoregressive) + State::Unit(FirstWeekday + weekdayIndex(day));
    }

    static Update tiltedMoments(std::span<const double> likelihood, double mean, double variance)
    {
        double mass = 0, first = 0, second = 0;
        forEachNormalPoint(mean, variance, [&](int point, double weight, double distance) {
            weight *= likelihood[point];
            mass += weight;
            first += weight * distance;
            second += weight * distance * distance;
        });
        return mass > 0 ? Update{mass, first / mass / variance, (second / mass - variance) / (variance * variance)}
                        : Update{};
    }

    /// Shrinks one part towards its usual value, and adds the noise that holds its SD steady.
    void decay(Component component, double factor, double sd)
    {
        m_mean[component] = std::lerp(component == Level ? startLevel : 0, m_mean[component], factor);
        m_covariance.row(component) *= factor;
        m_covariance.col(component) *= factor;
        m_covariance(component, component) += sd * sd * (1 - factor * factor);
    }

    Dynamics m_dynamics;
    int m_dispersion;
    double m_logPrior;
    double m_logEvidence = 0;
    /// The level at which they smoked before they stopped, and for how long they have.
    double m_habit = zeroLevel;
    double m_daysStopped = 0;
    State m_mean = State::Zero();
    Eigen::Matrix<double, Size, Size> m_covariance = Eigen::Matrix<double, Size, Size>::Zero();
};

using LatentGrids = std::array<std::array<double, CountLikelihood::points>, CountLikelihood::dispersions.size()>;

DayForecast summariseCounts(int day, const LatentGrids& grids)
{
    using Grid = Eigen::Map<const Eigen::Matrix<double, CountLikelihood::points, 1>>;
    double total = 0;
    for (const auto& grid : grids)
        total += Grid(grid.data()).sum();
    DayForecast result{day};
    double cumulative = 0, squares = 0;
    for (int count = 0; count <= maxPerDay && cumulative < 0.9995; ++count) {
        double chance = 0;
        for (int d = 0; d < sizeOf(grids); ++d)
            chance += Grid(grids[d].data()).dot(Grid(CountLikelihood::table().of(d, count).data())) / total;
        if (cumulative <= 0.025)
            result.low = count;
        if (cumulative < 0.5)
            result.forecast = count;
        if (cumulative < 0.975)
            result.high = count;
        result.mean += chance * count;
        squares += chance * count * count;
        cumulative += chance;
    }
    result.mean /= cumulative;
    result.sd = std::sqrt(std::max(squares / cumulative - result.mean * result.mean, 0.0));
    return result;
}

} // namespace

std::vector<DayForecast> forecastCounts(const CountSeries& past, const std::vector<int>& days)
{
    std::vector<CountFilter> filters;
    for (const Dynamics& dynamics : dynamicsGrid)
        for (const Weekdays& weekdays : weekdayGrid)
            for (int dispersion = 0; dispersion < sizeOf(dispersionPriors); ++dispersion)
                filters.emplace_back(dynamics, weekdays, dispersion);
    for (CountFilter& filter : filters) {
        for (int i = 0; i < sizeOf(past); ++i) {
            const int gap = i == 0 ? 0 : past[i].day - past[i - 1].day;
            filter.advance(gap);
            filter.observe(past[i], gap);
        }
    }
    const double best = std::ranges::max(filters, {}, &CountFilter::logWeight).logWeight();
    constexpr double negligibleLogWeight = -8;
    std::erase_if(filters, [&](const CountFilter& filter) { return filter.logWeight() < best + negligibleLogWeight; });

    std::vector<DayForecast> forecasts;
    int reached = past.back().day;
    for (const int day : days) {
        LatentGrids grids{};
        for (CountFilter& filter : filters) {
            filter.advance(day - reached);
            filter.addTo(grids[filter.dispersion()], day, day - past.back().day, std::exp(filter.logWeight() - best));
        }
        reached = day;
        forecasts.push_back(summariseCounts(day, grids));
    }
    return forecasts;
}

} // namespace nico
