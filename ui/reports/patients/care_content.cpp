#include "ui/reports/patients/care_content.h"

#include "core/records/care/visit_rules.h"
#include "ui/reports/patients/session_content.h"

namespace nico {
namespace {

struct Trend {
    Series line{Series::Style::Line, theme::accent};

    void add(const QDateTime& when, double value)
    {
        if (std::isnan(value))
            return;
        const QPointF point(dayNumber(when.date()), value);
        line.points.insert(std::ranges::upper_bound(line.points, point.x(), {}, &QPointF::x), point);
    }

    [[nodiscard]] bool isWorthDrawing() const
    {
        return !line.points.isEmpty() && line.points.front().x() < line.points.back().x();
    }

    [[nodiscard]] Plot plot(const QString& title, std::pair<double, double> usual) const
    {
        for (const QPointF& point : line.points)
            usual = {std::min(usual.first, point.y()), std::max(usual.second, point.y())};
        const double margin = (usual.second - usual.first) / 16;
        Plot result{title, {.firstDay = dateOf(0)}, {.range = std::pair(usual.first - margin, usual.second + margin)}};
        addTo(result);
        return result;
    }

    void addTo(Plot& plot) const
    {
        plot.series.push_back(line);
        plot.series.push_back({Series::Style::Points, line.colour, line.points, {}, 6});
    }
};

} // namespace

Tiles::Tile attemptTile(const PatientRecord& record)
{
    if (record.episodes.empty())
        return {tr("Quit date"), tr("Not set"), tr("Set it in a visit.")};
    const Attempt& attempt = record.episodes.back().attempt;
    const qint64 days = attempt.quitDate.daysTo(today());
    QString when = days < 0 ? tr("Days to go: %1").arg(-days) : tr("Day %1").arg(days);
    if (record.patient.died.isValid() || attempt.movedAway.isValid())
        when = labelOf(record.patient.died.isValid() ? Departure::Died : Departure::Moved);
    return {tr("Quit date"), formatDate(attempt.quitDate),
            when + u" · "_s + (attempt.aids.empty() ? tr("No aid recorded") : labelOf(attempt.aids))};
}

Blocks followUpBlocks(const PatientRecord& record, const OutcomeRules& rules)
{
    if (record.episodes.empty())
        return {};
    Grid grid{{tr("Follow-up"), tr("Counts from"), tr("Until"), tr("Outcome")}, {}, 4};
    Blocks notes;
    for (const int weeks : followUpWeeks) {
        const FollowUp followUp = record.episodes.back().followUp(weeks, rules, today());
        grid.rows.push_back({followUpLabel(weeks), formatDate(followUp.window.opens),
                             formatDate(followUp.window.closes), labelOf(followUp)});
        if (const Visit* visit = visitThatCouldAnswer(record, followUp))
            notes << Paragraph{tr("%1: the visit of %2 is in its window, but did not ask it. Correct that visit if you "
                                  "know the answer.")
                                   .arg(followUpLabel(weeks), formatDate(visit->seen.date())),
                               Tone::Warning};
    }
    if (record.episodes.back().beganBeforeCare)
        notes << Paragraph{tr("The patient had stopped over 48 hours before their first contact, so the service's "
                              "figures leave this attempt out."),
                           Tone::Muted};
    return Blocks{grid} + notes;
}

Grid attemptHistory(const std::vector<Episode>& episodes, const OutcomeRules& rules)
{
    Grid grid{{tr("Quit date"), tr("Aids")}, {}, 6};
    grid.wraps = true;
    for (const int weeks : followUpWeeks)
        grid.header << tr("%1 weeks").arg(weeks);
    for (auto episode = episodes.rbegin(); episode != episodes.rend(); ++episode) {
        grid.rows.push_back({formatDate(episode->attempt.quitDate), labelOf(episode->attempt.aids)});
        for (const int weeks : followUpWeeks)
            grid.rows.back() << labelOf(episode->followUp(weeks, rules, today()));
    }
    return grid;
}

Blocks trendBlocks(const PatientRecord& whole, const OutcomeRules& rules)
{
    const PatientRecord record = whole.withoutVoided();
    Trend co, ftnd, spo2, pulse, systolic,
        diastolic{{Series::Style::Line, theme::seriesColour(1), {}, tr("Diastolic pressure")}};
    systolic.line.name = tr("Systolic pressure");
    const auto addPressure = [&](const QDateTime& when, const std::optional<BloodPressure>& pressure) {
        systolic.add(when, pressure ? pressure->systolic : missingValue);
        diastolic.add(when, pressure ? pressure->diastolic : missingValue);
    };
    for (const Visit& visit : record.visits) {
        co.add(visit.seen, visit.co ? *visit.co : missingValue);
        spo2.add(visit.seen, visit.vitals()[Vital::Spo2].value_or(missingValue));
        pulse.add(visit.seen, visit.vitals()[Vital::Pulse].value_or(missingValue));
        addPressure(visit.seen, visit.pressure);
    }
    for (const Ftnd& test : record.ftnds)
        ftnd.add(test.taken, test.total());
    for (const Session& session : record.sessions) {
        spo2.add(session.started, session.summaryOf(Vital::Spo2).mean);
        pulse.add(session.started, session.summaryOf(Vital::Pulse).mean);
        addPressure(session.started, session.pressure);
    }

    Figures trends{.height = 190};
    const auto draw = [&](const Trend& trend, const QString& title, std::pair<double, double> usual) {
        return trend.isWorthDrawing() ? &std::get<Plot>(trends.figures.emplace_back(trend.plot(title, usual)))
                                      : nullptr;
    };
    const double cutOff = rules.cutOffFor(record.patient.pregnant);
    if (Plot* plot = draw(co, tr("Breath CO (ppm)"), {0, 20}))
        plot->series.push_back({Series::Style::DashedLine,
                                theme::mutedInk,
                                {{co.line.points.front().x(), cutOff}, {co.line.points.back().x(), cutOff}},
                                tr("Cut-off")});
    draw(ftnd, tr("FTND total"), {0, highestFtnd});
    draw(spo2, titleWithUnit(Vital::Spo2), {90, 100});
    draw(pulse, titleWithUnit(Vital::Pulse), {60, 100});
    if (Plot* plot = draw(systolic, tr("Blood pressure (mmHg)"), {40, 140}))
        diastolic.addTo(*plot);
    trends.columns = std::min(sizeOf(trends.figures), 2);
    return trends.figures.empty() ? Blocks() : Blocks{Heading{tr("Trends")}, trends};
}

Grid timelineGrid(const std::vector<Event>& events)
{
    Grid grid{{tr("Date"), tr("What"), tr("Details")}, {}, 3};
    grid.wraps = true;
    for (const auto& [day, what, detail] : events)
        grid.rows.push_back({formatDate(day), what, detail});
    return grid;
}

} // namespace nico
