#include "core/records/plans/tracking.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/typed.h"
#include "core/numeric/forecast/methods.h"
#include "core/store/rows/attempts.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/plans.h"

namespace nico {
namespace {

constexpr int recentDays = 28;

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

Tracking Tracking::load(Clinic& clinic, Id patient)
{
    const Patient person = loadPatient(clinic, patient);
    return {patient, loadDiary(clinic, patient), plansOf(clinic, patient), issuedWeeksOf(clinic, patient),
            person.pregnant || person.ageOn(today()) < adultAge};
}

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
    return static_cast<int>(
        std::ceil(std::min(total / 7, std::ranges::max(std::span(counts).last(std::min(sizeOf(counts), 14))))));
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
    constexpr int fewestDays = 3;
    const Plan* running = plan();
    if (!running || diary.empty())
        return {};
    const int last = diary.back().day, quitDay = dayNumber(running->quitDate);
    const bool hasQuit = last >= quitDay;
    int days = 0, smokingDays = 0;
    double smoked = 0, allowed = 0;
    for (int day = std::max(last - 6, hasQuit ? quitDay : dayNumber(running->made) + 1); day <= last; ++day) {
        const DayCount* entry = entryOn(day);
        const auto goal = goalOn(day);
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
    if (hasQuit)
        return {smokingDays >= fewestDays ? Relapse : Lapse,
                (smokingDays >= fewestDays ? tr("Relapse: %1") : tr("Lapse: %1"))
                    .arg(tr("smoked %1 in the week to %2, on %3 of %4 days with a goal of zero.")
                             .arg(typedText(smoked), until)
                             .arg(smokingDays)
                             .arg(days))};
    if (days < fewestDays)
        return {};
    const QString tally = tr("smoked %1 against limits of %2, over %3 days to %4.")
                              .arg(typedText(smoked), typedText(allowed))
                              .arg(days)
                              .arg(until);
    return smoked - allowed > std::max(0.15 * allowed, 3.0)
               ? Standing{Drifting, tr("Drifting from the plan: %1").arg(tally)}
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
    for (int i = 0; i < sizeOf(days); ++i)
        week.days.push_back(days[i].day >= quitDay ? IssuedDay{days[i], 0}
                            : cutsDown             ? IssuedDay{days[i], cut.goals[i], cut.expected[i]}
                                                   : IssuedDay{days[i]});
    return week;
}

void startPlan(Clinic& clinic, Plan plan)
{
    plan.made = today();
    if (plan.cutsDown() && plan.startLevel == 0)
        plan.startLevel = std::max(Tracking::load(clinic, plan.patient).usualLevel(), 1);
    clinic.transact([&] {
        addPlan(clinic, plan);
        setQuitDate(clinic, plan.patient, plan.quitDate, plan.made);
        issueWeek(clinic, plan.patient);
    });
}

void issueWeek(Clinic& clinic, Id patient)
{
    clinic.transact([&] {
        const Tracking tracking = Tracking::load(clinic, patient);
        const IssuedWeek week = tracking.nextWeek(now());
        if (tracking.weeks.empty() || tracking.weeks.back().plan != week.plan ||
            !std::ranges::equal(tracking.weeks.back().days, week.days, isSameIssue))
            addIssuedWeek(clinic, patient, week);
    });
}

std::vector<std::pair<Id, Standing>> patientsOffPlan(Clinic& clinic, const Progress& progress)
{
    std::vector<std::pair<Id, Standing>> found;
    for (const auto& [patient, lastEntry] : patientsTrackedSince(clinic, today().addDays(-recentDays))) {
        progress.throwIfCancelled();
        // The standing looks at one week, and the weeks that were issued for it.
        const Tracking lastWeek{patient, loadDiary(clinic, patient, lastEntry.addDays(-6)), plansOf(clinic, patient),
                                issuedWeeksOf(clinic, patient, lastEntry.addDays(-15))};
        if (Standing standing = lastWeek.standing(); standing.needsAttention())
            found.emplace_back(patient, std::move(standing));
    }
    std::ranges::stable_sort(found, std::greater(), [](const auto& one) { return one.second.kind; });
    return found;
}

} // namespace nico
