#include "core/records/plans/tracking.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/base/text/typed.h"
#include "core/numeric/forecast/methods.h"

namespace nico {
namespace {

CutDown cutDownOf(const Plan& plan)
{
    return {plan.kind == PlanKind::FixedShare ? std::optional(plan.share) : std::nullopt, plan.startLevel};
}

bool isSameIssue(const IssuedDay& a, const IssuedDay& b)
{
    return a.forecast.day == b.forecast.day && a.goal == b.goal &&
           (a.forecast.mean == b.forecast.mean || (std::isnan(a.forecast.mean) && std::isnan(b.forecast.mean)));
}

} // namespace

const Plan* Tracking::plan() const
{
    return plans.empty() || plans.back().ended.isValid() ? nullptr : &plans.back();
}

const Plan& Tracking::requirePlan() const
{
    if (!plan())
        fail(ErrorKind::BadInput, tr("This patient has no plan. Make one first."));
    return plans.back();
}

// A plan's goals begin the day after it was made, so one that was replaced at once leaves no trace. Only the
// running plan reaches back to a quit date that had already come.
const Plan* Tracking::planOn(int day) const
{
    const QDate date = dateOf(day);
    const auto found = std::find_if(plans.rbegin(), plans.rend(), [&](const Plan& one) {
        return date > one.made || (&one == plan() && date >= one.quitDate);
    });
    return found == plans.rend() || (found->ended.isValid() && date > found->ended) ? nullptr : &*found;
}

const DayCount* Tracking::entryOn(int day) const
{
    return findEntry(diary, day);
}

const IssuedDay* Tracking::issuedFor(int day) const
{
    for (auto week = weeks.rbegin(); week != weeks.rend(); ++week)
        if (const int offset = day - week->days.front().forecast.day; offset >= 0 && offset < sizeOf(week->days))
            return &week->days[offset];
    return nullptr;
}

std::optional<int> Tracking::goalOn(int day) const
{
    const Plan* inForce = planOn(day);
    if (!inForce)
        return std::nullopt;
    if (day >= dayNumber(inForce->quitDate))
        return 0;
    const IssuedDay* issued = issuedFor(day);
    return issued ? issued->goal : std::nullopt;
}

std::vector<DayForecast> Tracking::forecast(int first, int days) const
{
    if (!diary.empty())
        return forecastDays(ForecastMethod::Default, diary, daysFrom(first, days));
    std::vector<DayForecast> unknown(days, {0, missingValue, missingValue, missingValue, missingValue, missingValue});
    for (DayForecast& day : unknown)
        day.day = first++;
    return unknown;
}

int Tracking::usualLevel() const
{
    if (diary.empty())
        return 0;
    double total = 0;
    for (const DayForecast& day : forecast(diary.back().day + 1, 7))
        total += day.forecast;
    const auto counts = countsOf(diary);
    const double highestLately = std::ranges::max(std::span(counts).last(std::min(sizeOf(counts), 14)));
    return static_cast<int>(std::ceil(std::min(total / 7, highestLately)));
}

std::vector<GoalOutcome> Tracking::outcomes() const
{
    std::vector<GoalOutcome> found;
    for (const DayCount& entry : diary)
        if (const IssuedDay* issued = issuedFor(entry.day);
            issued && issued->goal && issued->expected > 0 && !entry.recalled)
            found.push_back({entry.day, *issued->goal, entry.count, issued->expected, issued->forecast.sd});
    return found;
}

bool Tracking::canCutDown(QDate day) const
{
    return !diary.empty() && diary.back().day > dayNumber(day) - recentDays;
}

Standing Tracking::standing() const
{
    using enum Standing::Kind;
    constexpr int minDays = 3;
    const Plan* running = plan();
    if (diary.empty() || (!running && (!plans.empty() || quitDate < today().addYears(-1))))
        return {};
    const int last = diary.back().day, quitDay = dayNumber(running ? running->quitDate : quitDate);
    const bool hasQuit = last >= quitDay;
    if (!running && !hasQuit)
        return {};
    int days = 0, smokingDays = 0;
    double smoked = 0, allowed = 0;
    for (int day = std::max(last - 6, hasQuit ? quitDay : dayNumber(running->made) + 1); day <= last; ++day) {
        const DayCount* entry = entryOn(day);
        const auto goal = hasQuit ? 0 : goalOn(day);
        if (!entry || !goal)
            continue;
        ++days;
        smokingDays += entry->count > 0;
        smoked += entry->count;
        allowed += *goal;
    }
    const QString until = formatDate(dateOf(last));
    if (hasQuit && smokingDays == 0)
        return {OnTrack, tr("Smoke-free on each day entered in the week to %1 (%2 of 7).").arg(until).arg(days)};
    if (hasQuit) {
        const QString slips = tr("smoked %1 in the week to %2, on %3 of %4 days with a goal of zero.")
                                  .arg(typedText(smoked), until)
                                  .arg(smokingDays)
                                  .arg(days);
        return smokingDays >= daysOfARelapse ? Standing{Relapse, tr("Relapse: %1").arg(slips)}
                                             : Standing{Lapse, tr("Lapse: %1").arg(slips)};
    }
    if (days < minDays)
        return {};
    const QString tally = tr("smoked %1 against limits of %2, over %3 days to %4.")
                              .arg(typedText(smoked), typedText(allowed))
                              .arg(days)
                              .arg(until);
    const double tolerance = std::max(0.15 * allowed, 3.0);
    return smoked - allowed > tolerance ? Standing{Drifting, tr("Drifting from the plan: %1").arg(tally)}
                                        : Standing{OnTrack, tr("On track: %1").arg(tally)};
}

std::optional<ZeroDate> Tracking::zeroDate() const
{
    const Plan* running = plan();
    if (!running || !running->cutsDown() || weeks.empty() || today() >= running->quitDate)
        return std::nullopt;
    std::vector<double> goals;
    for (const IssuedDay& day : weeks.back().days)
        goals.push_back(day.expected > 0 ? day.goal.value_or(0) : missingValue);
    const RateRange rates = expectedRates(cutDownOf(*running), outcomes());
    const auto at = [&](double rate) {
        return dateOf(weeks.back().days.front().forecast.day + 7 * weeksToZero(summarise(goals).mean, rate));
    };
    return ZeroDate{at(rates.fast), at(rates.likely), at(rates.slow)};
}

IssuedWeek Tracking::nextWeek(const QDateTime& visit) const
{
    const Plan* running = &requirePlan();
    const int first = std::max(dayNumber(visit.date()), diary.empty() ? 0 : diary.back().day) + 1,
              quitDay = dayNumber(running->quitDate);
    const bool cutsDown = running->cutsDown() && first < quitDay;
    if (cutsDown && !canCutDown(visit.date()))
        fail(ErrorKind::BadInput, tr("Cutting down starts from the diary. First enter some days of the last four "
                                     "weeks, or what the patient recalls."));
    const auto days = forecast(first, 7);
    const WeekGoals cut = cutsDown ? nextGoals(cutDownOf(*running), days, outcomes()) : WeekGoals{.rate = missingValue};
    IssuedWeek week{running->id, visit, cut.rate};
    for (int i = 0; i < sizeOf(days); ++i) {
        if (days[i].day >= quitDay)
            week.days.push_back({.forecast = days[i], .goal = 0});
        else if (cutsDown)
            week.days.push_back({.forecast = days[i], .goal = cut.goals[i], .expected = cut.expected[i]});
        else
            week.days.push_back({.forecast = days[i]});
    }
    return week;
}

bool Tracking::hasIssued(const IssuedWeek& week) const
{
    return !weeks.empty() && weeks.back().plan == week.plan &&
           std::ranges::equal(weeks.back().days, week.days, isSameIssue);
}

const IssuedWeek* Tracking::runningWeek() const
{
    const bool isRunning = plan() && !weeks.empty() && weeks.back().days.back().forecast.day >= dayNumber(today());
    return isRunning ? &weeks.back() : nullptr;
}

std::optional<Confirmation> Tracking::offerOfNextWeek() const
{
    const QDate begun = plan() && !weeks.empty() ? dateOf(weeks.back().days.front().forecast.day) : today();
    if (begun >= today())
        return std::nullopt;
    return Confirmation{
        tr("The last issued week began on %1. Issue the next week, and print that instead?").arg(formatDate(begun)),
        tr("Issue the next week")};
}

std::optional<Plan> Tracking::planMovedTo(QDate quitDate) const
{
    if (!plan() || plan()->quitDate == quitDate)
        return std::nullopt;
    // A date that is taken back gets the plan that it had.
    const auto earlier =
        std::find_if(plans.rbegin(), plans.rend(), [&](const Plan& one) { return one.quitDate == quitDate; });
    Plan moved = earlier != plans.rend() && !earlier->ended.isValid() ? *earlier : *plan();
    // Cutting down needs days to do it in, and starts anew once its own date has come.
    if (moved.quitDate <= today() || quitDate <= today().addDays(1) || !canCutDown())
        moved.kind = PlanKind::QuitDate;
    moved.quitDate = quitDate;
    return moved;
}

} // namespace nico
