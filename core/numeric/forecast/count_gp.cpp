#include "core/numeric/forecast/count_gp.h"

#include "core/base/sequence.h"
#include "core/numeric/forecast/count_likelihood.h"

#include <Eigen/Core>

namespace nico {
namespace {

// Sizes are SDs of the latent value, so 0.1 is about a tenth of the count.
struct Course {
    double levelStep;
    double trendSd;
    double prior;
};
struct Weekdays {
    double sd;
    double prior;
};

constexpr std::array courses{Course{0.008, 0, 0.55}, Course{0.03, 0, 0.16}, Course{0.08, 0, 0.04},
                             Course{0.008, 0.012, 0.235}, Course{0.015, 0.04, 0.015}};
constexpr std::array weekPatterns{Weekdays{0, 0.3}, Weekdays{0.1, 0.53}, Weekdays{0.25, 0.17}};
constexpr std::array<double, CountLikelihood::dispersions.size()> dispersionPriors{0.04, 0.15, 0.36, 0.25, 0.13, 0.07};

const double startLevel = std::log(10 + CountLikelihood::offset), startSd = 0.9;
constexpr double trendKept = 0.985, memoryKept = 0.6, memorySd = 0.05;
/// A day's chance of a lasting jump, and of a passing one, and their variances.
constexpr double jumpChance = 0.0002, jumpVariance = 1.5, blipChance = 0.003, blipVariance = 0.6;
/// A day's chance of quitting, and just after that of relapsing, which falls with time.
constexpr double quitChance = 0.0002, relapseChance = 0.02, relapseEasingDays = 21, turnVariance = 0.1;
const double zeroLevel = 0, stoppedLevel = std::log(0.7 + CountLikelihood::offset),
             habitLevel = std::log(4 + CountLikelihood::offset);
/// Keeps the latent value's spread wider than the likelihood's grid.
constexpr double dailyVariance = 0.03 * 0.03;
/// Evidence about the settings halves in about this many entries, since people change.
const double evidenceKept = std::pow(0.5, 1.0 / 90);
constexpr int longestGap = 730;

/// The state's distribution under one setting, kept normal by matching its moments after each entry.
class CountFilter {
public:
    CountFilter(Course course, Weekdays weekdays, int dispersion)
        : m_course(course), m_dispersion(dispersion),
          m_logPrior(std::log(course.prior * weekdays.prior * dispersionPriors[dispersion]))
    {
        m_mean[Level] = startLevel;
        m_covariance.diagonal().head<3>() << startSd * startSd, course.trendSd * course.trendSd, memorySd * memorySd;
        // Neighbouring weekdays are alike in part, as a weekend's are.
        for (int a = 0; a < 7; ++a)
            for (int b = 0; b < 7; ++b)
                m_covariance(FirstWeekday + a, FirstWeekday + b) = weekdays.sd * weekdays.sd *
                                                                   (a == b                     ? 1
                                                                    : (a - b + 7) % 7 % 5 == 1 ? 0.3
                                                                                               : 0);
    }

    [[nodiscard]] int dispersion() const { return m_dispersion; }
    [[nodiscard]] double logWeight() const { return m_logPrior + m_logEvidence; }

    void advance(int days)
    {
        for (int day = 0; day < std::min(days, longestGap); ++day) {
            m_mean[Level] += m_mean[Trend];
            m_covariance.row(Level) += m_covariance.row(Trend);
            m_covariance.col(Level) += m_covariance.col(Trend);
            m_covariance(Level, Level) += m_course.levelStep * m_course.levelStep;
            fade(Trend, trendKept, m_course.trendSd);
            fade(Memory, memoryKept, memorySd);
            // Far from any entry, no less is known than at the start.
            if (m_covariance(Level, Level) > 2 * startSd * startSd)
                fade(Level, 0.98, 0);
        }
    }

    /// `days` is the time since the entry before, in which a jump may have happened.
    void observe(const DayCount& entry, int days)
    {
        // A recalled count is taken as a rough one under every setting, so it says little of level and nothing of
        // spread.
        const auto likelihood =
            CountLikelihood::table().of(entry.recalled ? sizeOf(CountLikelihood::dispersions) - 1 : m_dispersion,
                                        static_cast<int>(std::lround(entry.count)));
        const State loading = loadingOn(entry.day), shared = m_covariance * loading;
        const double mean = loading.dot(m_mean), variance = loading.dot(shared) + dailyVariance;
        const auto cases = casesAfter(days);
        std::array<Update, caseCount> updates{};
        double evidence = 1e-300;
        for (int i = 0; i < caseCount; ++i) {
            if (cases[i].chance > 0)
                updates[i] = tilt(likelihood, mean + cases[i].shift, variance + cases[i].variance);
            evidence += updates[i].mass *= cases[i].chance;
        }
        m_logEvidence = evidenceKept * m_logEvidence + std::log(evidence);

        // Every case moves the state along `shared` and along the level, so the mixture is matched in that plane.
        Eigen::Vector2d step = Eigen::Vector2d::Zero();
        Eigen::Matrix2d spread = Eigen::Matrix2d::Zero();
        for (int i = 0; i < caseCount; ++i) {
            const auto& [mass, shift, second] = updates[i];
            const Eigen::Vector2d direction(1, cases[i].lasts ? cases[i].variance : 0),
                own = shift * direction + Eigen::Vector2d(0, cases[i].shift);
            step += mass / evidence * own;
            spread += mass / evidence *
                      ((second - shift * shift) * direction * direction.transpose() + own * own.transpose());
            spread(1, 1) += mass / evidence * direction[1];
        }
        Eigen::Matrix<double, Size, 2> plane;
        plane << shared, State::Unit(Level);
        m_mean += plane * step;
        m_covariance += (plane * (spread - step * step.transpose())).eval().lazyProduct(plane.transpose());
        m_daysStopped = hasStopped() ? m_daysStopped + days : 0;
        m_habit = hasStopped() ? m_habit
                               : std::lerp(m_habit, m_mean[Level], m_mean[Level] > m_habit || days == 0 ? 0.3 : 0.05);
    }

    /// Adds this setting's distribution of the latent value on `day`, which is `days` after the last entry.
    void addTo(std::span<double> grid, int day, int days, double weight) const
    {
        const State loading = loadingOn(day);
        const double mean = loading.dot(m_mean), variance = loading.dot(m_covariance * loading) + dailyVariance;
        for (const Case& one : casesAfter(days))
            overNormal(mean + one.shift, variance + one.variance,
                       [&](int point, double share, double) { grid[point] += weight * one.chance * share; });
    }

private:
    enum Part { Level, Trend, Memory, FirstWeekday, Size = FirstWeekday + 7 };
    using State = Eigen::Matrix<double, Size, 1>;
    /// One thing that may have happened to the latent value since the last entry.
    struct Case {
        double chance;
        double shift;
        double variance;
        /// Otherwise it touches this day alone.
        bool lasts;
    };
    static constexpr int caseCount = 4;
    /// What one entry does to a normal latent value: its probability, and the mean's and the second moment's
    /// changes, each divided by the variance as often as it has its unit.
    struct Update {
        double mass;
        double shift;
        double second;
    };

    [[nodiscard]] bool hasStopped() const { return m_mean[Level] < stoppedLevel && m_habit > habitLevel; }

    /// Nothing; a passing blip; a lasting jump; and quitting, or for someone who has stopped, a return to the old
    /// habit.
    [[nodiscard]] std::array<Case, caseCount> casesAfter(int days) const
    {
        const double jump = -std::expm1(-jumpChance * days);
        const double turn =
            -std::expm1(-days * (hasStopped() ? relapseChance / (1 + m_daysStopped / relapseEasingDays) : quitChance));
        const double stay = (1 - jump) * (1 - turn);
        return {{{stay * (1 - blipChance), 0, 0, false},
                 {stay * blipChance, 0, blipVariance, false},
                 {jump * (1 - turn), 0, jumpVariance, true},
                 {turn, (hasStopped() ? m_habit - 0.2 : zeroLevel) - m_mean[Level], turnVariance, true}}};
    }

    static State loadingOn(int day)
    {
        return State::Unit(Level) + State::Unit(Memory) + State::Unit(FirstWeekday + (day % 7 + 7) % 7);
    }

    static Update tilt(std::span<const double> likelihood, double mean, double variance)
    {
        double mass = 0, first = 0, second = 0;
        overNormal(mean, variance, [&](int point, double weight, double distance) {
            weight *= likelihood[point];
            mass += weight;
            first += weight * distance;
            second += weight * distance * distance;
        });
        return mass > 0 ? Update{mass, first / mass / variance, (second / mass - variance) / (variance * variance)}
                        : Update{};
    }

    /// Shrinks one part towards its usual value, and adds the noise that holds its SD steady.
    void fade(Part part, double kept, double sd)
    {
        m_mean[part] = std::lerp(part == Level ? startLevel : 0, m_mean[part], kept);
        m_covariance.row(part) *= kept;
        m_covariance.col(part) *= kept;
        m_covariance(part, part) += sd * sd * (1 - kept * kept);
    }

    Course m_course;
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
    double below = 0, squares = 0;
    for (int count = 0; count <= mostPerDay && below < 0.9995; ++count) {
        double chance = 0;
        for (int d = 0; d < sizeOf(grids); ++d)
            chance += Grid(grids[d].data()).dot(Grid(CountLikelihood::table().of(d, count).data())) / total;
        result.low = below <= 0.025 ? count : result.low;
        result.forecast = below < 0.5 ? count : result.forecast;
        result.high = below < 0.975 ? count : result.high;
        result.mean += chance * count;
        squares += chance * count * count;
        below += chance;
    }
    result.mean /= below;
    result.sd = std::sqrt(std::max(squares / below - result.mean * result.mean, 0.0));
    return result;
}

} // namespace

std::vector<DayForecast> forecastCounts(const CountSeries& past, const std::vector<int>& days)
{
    std::vector<CountFilter> filters;
    for (const Course& course : courses)
        for (const Weekdays& weekdays : weekPatterns)
            for (int dispersion = 0; dispersion < sizeOf(dispersionPriors); ++dispersion)
                filters.emplace_back(course, weekdays, dispersion);
    for (CountFilter& filter : filters) {
        for (int i = 0; i < sizeOf(past); ++i) {
            const int gap = i == 0 ? 0 : past[i].day - past[i - 1].day;
            filter.advance(gap);
            filter.observe(past[i], gap);
        }
    }
    const double best = std::ranges::max(filters, {}, &CountFilter::logWeight).logWeight();
    std::erase_if(filters, [&](const CountFilter& filter) { return filter.logWeight() < best - 8; });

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
