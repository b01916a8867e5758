#include "ui/reports/patients/plan_content.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "ui/reports/letterhead.h"

#include <QLocale>

namespace nico {
namespace {

QString weekdayAndDate(int day)
{
    return formatDate(dateOf(day), DateStyle::WeekdayNoYear);
}

QString goalText(std::optional<int> goal)
{
    return formatNumber(goal ? *goal : missingValue);
}

QString describeRange(const ZeroDate& zero)
{
    if (zero.earliest == zero.latest)
        return tr("If limits are kept.");
    if (zero.likely == zero.latest)
        return tr("Or later; at the soonest %1.").arg(formatDate(zero.earliest));
    if (zero.likely == zero.earliest)
        return tr("If limits are kept; else up to %1.").arg(formatDate(zero.latest));
    return tr("Range %1 to %2.").arg(formatDate(zero.earliest), formatDate(zero.latest));
}

QString describeCountdown(qint64 daysLeft)
{
    if (daysLeft == 0)
        return tr("Today. The goal is zero from now on.");
    return daysLeft > 0 ? tr("Days to go: %1. The goal is zero from then on.").arg(daysLeft)
                        : tr("Days since: %1. The goal stays zero, also after a lapse.").arg(-daysLeft);
}

Tiles planTiles(const Tracking& tracking, const Plan& plan)
{
    Tiles tiles{{{tr("Quit date"), formatDate(plan.quitDate), describeCountdown(today().daysTo(plan.quitDate))}}};
    if (const auto zero = tracking.zeroDate()) {
        const double rate = tracking.weeks.back().rate;
        if (!std::isnan(rate))
            tiles.tiles.push_back(
                {plan.kind == PlanKind::FixedShare ? tr("Fixed weekly cut") : tr("Learned weekly cut"),
                 formatPercent(1 - rate), tr("From a starting level of %1 a day.").arg(plan.startLevel)});
        const QString range = describeRange(*zero);
        tiles.tiles.push_back({tr("Zero expected at this pace"), formatDate(zero->likely),
                               zero->likely > plan.quitDate ? tr("%1 The quit date comes first.").arg(range) : range});
    }
    return tiles;
}

Grid issuedWeekGrid(const IssuedWeek& week)
{
    Grid grid{{tr("Week from %1").arg(formatDate(dateOf(week.days.front().forecast.day), DateStyle::NoYear))},
              {{tr("Limit")}, {tr("Forecast")}, {tr("95% band")}}};
    for (const auto& [day, goal, expected] : week.days) {
        grid.header << formatDate(dateOf(day.day), DateStyle::WeekdayAndDay);
        grid.rows[0] << goalText(goal);
        grid.rows[1] << formatNumber(day.forecast);
        grid.rows[2] << (std::isnan(day.low) ? formatNumber(day.low) : u"%1–%2"_s.arg(day.low).arg(day.high));
    }
    return grid;
}

/// Newest first. Each week is judged on its counted days, but for those that a later week took over.
Grid outcomeGrid(const Tracking& tracking)
{
    Grid grid{{tr("Week from"), tr("Days"), tr("Smoked"), tr("Limits"), tr("Days within limit"), tr("Forecast"),
               tr("Days in band")}};
    for (auto week = tracking.weeks.rbegin(); week != tracking.weeks.rend(); ++week) {
        int days = 0, limited = 0, kept = 0, inBand = 0;
        double smoked = 0, allowed = 0, forecast = 0;
        for (const IssuedDay& issued : week->days) {
            const DayCount* entry = tracking.entryOn(issued.forecast.day);
            if (!entry || entry->recalled || tracking.issuedFor(entry->day) != &issued)
                continue;
            ++days;
            smoked += entry->count;
            forecast += issued.forecast.forecast;
            inBand += entry->count >= issued.forecast.low && entry->count <= issued.forecast.high;
            limited += issued.goal.has_value();
            allowed += issued.goal.value_or(0);
            kept += issued.goal && entry->count <= *issued.goal;
        }
        const QString none = formatNumber(missingValue);
        if (days > 0)
            grid.rows.push_back({formatDate(dateOf(week->days.front().forecast.day)), formatNumber(days),
                                 formatNumber(smoked), limited == days ? formatNumber(allowed) : none,
                                 limited > 0 ? tr("%1 of %2").arg(kept).arg(limited) : none, formatNumber(forecast),
                                 std::isnan(forecast) ? none : tr("%1 of %2").arg(inBand).arg(days)});
    }
    return grid;
}

QString tickBoxes(std::optional<int> goal)
{
    if (goal == 0)
        return tr("□  Smoke-free all day");
    QStringList fives;
    for (int left = goal.value_or(0); left > 0; left -= 5)
        fives << QString(std::min(left, 5), u'□');
    return fives.join(u"  ");
}

} // namespace

Figures trackingChart(const Tracking& tracking, int height)
{
    using enum Series::Style;
    constexpr int daysBack = 84, daysAhead = 14, furthestQuitDate = 70;
    const int now = dayNumber(today()), lastEntry = tracking.diary.empty() ? now : tracking.diary.back().day;
    const int first =
        std::clamp(tracking.diary.empty() ? now : tracking.diary.front().day, lastEntry - daysBack, lastEntry - 7);
    const Plan* plan = tracking.plan();
    const int quitDay = plan ? dayNumber(plan->quitDate) : first - 1;
    // A diary that stopped long ago is shown as it was then.
    const int forecastEnd = std::min(now, lastEntry + 28) + daysAhead;
    const int last =
        quitDay <= now + furthestQuitDate && now < forecastEnd ? std::max(forecastEnd, quitDay + 3) : forecastEnd;

    const QColor forecastColour = theme::accent, goalColour = theme::seriesColour(1);
    Series band{Area, faded(forecastColour, 0.16), {}, tr("95% band")},
        forecast{DashedLine, forecastColour, {}, tr("Forecast")}, goals{Line, goalColour, {}, tr("Limit"), 2.5},
        counted{Points, theme::ink, {}, tr("Diary"), 5},
        recalled{Points, faded(theme::ink, 0.35), {}, tr("Recalled"), 8},
        quit{Line, theme::seriesColour(2), {}, tr("Quit date"), 2};
    if (!tracking.diary.empty()) {
        for (const DayForecast& day : tracking.forecast(lastEntry + 1, forecastEnd - lastEntry)) {
            forecast.points << QPointF(day.day, day.forecast);
            band.points.prepend({1.0 * day.day, day.low});
            band.points.append({1.0 * day.day, day.high});
        }
    }
    for (int day = first; day <= last; ++day) {
        if (const DayCount* entry = tracking.entryOn(day))
            (entry->recalled ? recalled : counted).points << QPointF(day, entry->count);
        const auto goal = tracking.goalOn(day);
        if (goal || !goals.points.isEmpty())
            goals.points << QPointF(day - 0.5, goal ? *goal : missingValue)
                         << QPointF(day + 0.5, goal ? *goal : missingValue);
    }
    Plot plot{tr("Cigarettes a day"),
              {{}, std::pair(first - 1.0, last + 1.0), {}, dateOf(0)},
              {},
              {band, forecast, goals, recalled, counted}};
    double highest = 5;
    for (const Series& series : plot.series)
        for (const QPointF& point : series.points)
            highest = std::fmax(highest, point.y());
    plot.y.range = {-0.03 * highest, 1.08 * highest};
    if (quitDay >= first && quitDay <= last)
        addStroke(quit, {quitDay - 0.5, 0}, {quitDay - 0.5, 1.08 * highest});
    plot.series.push_back(quit);
    std::erase_if(plot.series, [](const Series& series) { return series.points.isEmpty(); });
    return {{plot}, 1, height};
}

Blocks standingBlocks(const Tracking& tracking)
{
    const Standing standing = tracking.standing();
    if (standing.kind == Standing::Kind::Unknown)
        return {};
    return {Paragraph{standing.description, standing.needsAttention() ? Tone::Warning : Tone::Good}};
}

Blocks planBlocks(const PatientRecord& record)
{
    const Tracking& tracking = record.tracking;
    Blocks blocks = standingBlocks(tracking);
    if (record.patient.pregnant || record.patient.ageOn(today()) < adultAge)
        blocks << Paragraph{tr("Pregnant or under 18. The forecast and limits were checked on other adults only, so "
                               "judge them yourself."),
                            Tone::Warning};
    const Plan* plan = tracking.plan();
    if (plan)
        blocks << planTiles(tracking, *plan);
    else
        blocks << Paragraph{tracking.plans.empty()
                                ? tr("There is no plan yet.")
                                : tr("The last plan, with the quit date %1, ended on %2: %3")
                                      .arg(formatDate(tracking.plans.back().quitDate),
                                           formatDate(tracking.plans.back().ended), tracking.plans.back().endReason),
                            Tone::Muted};
    if (const IssuedWeek* week = tracking.runningWeek())
        blocks << issuedWeekGrid(*week);
    else if (plan)
        blocks << Paragraph{tr("The last issued week is over."), Tone::Note};
    if (!tracking.diary.empty())
        blocks << trackingChart(tracking, 260)
               << Paragraph{tr("The forecast shows where the diary is heading, and knows nothing of the plan."),
                            Tone::Muted};
    if (const Grid outcomes = outcomeGrid(tracking); !outcomes.rows.empty())
        blocks << Heading{tr("How the issued weeks turned out")} << outcomes;
    if (plan && plan->cutsDown())
        blocks << Paragraph{tr("The limits follow our reconstruction of a published procedure. It has been tried on "
                               "simulated smokers, and not in a trial."),
                            Tone::Muted};
    return blocks;
}

Grid diaryGrid(const Tracking& tracking)
{
    Grid grid{{tr("Date"), tr("Source"), tr("Cigarettes"), tr("Limit")}, {}, 2};
    for (const DayCount& entry : tracking.diary)
        grid.rows.push_back({formatDate(dateOf(entry.day)), entry.recalled ? tr("Recalled") : tr("Tallied"),
                             QLocale().toString(entry.count), goalText(tracking.goalOn(entry.day))});
    return grid;
}

Document handout(const PatientChart& chart)
{
    const Tracking& tracking = chart.record.tracking;
    const IssuedWeek* week = tracking.runningWeek();

    Grid form{{tr("Day"), tr("Limit"), tr("Tick a box for each cigarette"), tr("I smoked")}, {}, 3, true};
    for (const IssuedDay& day : week->days)
        form.rows.push_back({weekdayAndDate(day.forecast.day), day.goal ? goalText(day.goal) : tr("Not set"),
                             tickBoxes(day.goal), u"________"_s});
    Tiles dates{
        {{tr("Your quit date"), formatDate(tracking.plan()->quitDate, DateStyle::Long),
          tr("From that day on, your goal is no cigarettes at all. If you slip, it is still none the next day.")}}};
    if (const Appointment* booked = chart.record.bookedAppointment(); booked && booked->due.date() > today())
        dates.tiles.push_back(
            {tr("Next appointment"), formatDate(booked->due.date(), DateStyle::Long), booked->due.toString(u"HH:mm")});
    Blocks blocks{
        dates,
        Paragraph{tr("A limit is the most to smoke that day: fewer is better. Each evening, write down how many you "
                     "smoked, also if it "
                     "was none or over the limit. Bring this page to your next visit.")},
        form};
    if (!tracking.diary.empty())
        blocks << trackingChart(tracking, 260)
               << Paragraph{tr("The forecast shows where the diary is heading, and knows nothing of the plan."),
                            Tone::Muted};
    return patientDocument(chart, tr("Your week"), blocks);
}

Document blankWeek(const PatientChart& chart)
{
    Grid form{{tr("Day"), tr("Make a mark for each cigarette"), tr("I smoked")}, {}, 2, true};
    for (int day = 1; day <= 7; ++day)
        form.rows.push_back({weekdayAndDate(dayNumber(today()) + day), {}, u"________"_s});
    return patientDocument(
        chart, tr("Your smoking diary"),
        {Paragraph{tr(
             "Each evening, write down how many you smoked. Write 0 for a day with none, and leave a day empty if you "
             "forgot to count. Bring this page to your next visit.")},
         form});
}

} // namespace nico
