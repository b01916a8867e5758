#include "ui/reports/service/service_content.h"

#include "core/base/text/dates.h"
#include "core/numeric/evaluate/statistics.h"
#include "core/table/writers/table_writer.h"
#include "ui/reports/letterhead.h"

namespace nico {
namespace {

QString periodOf(const ServiceFigures& figures)
{
    return tr("Quit dates from %1 to %2").arg(formatDate(figures.first), formatDate(figures.last));
}

QString intervalText(const Tally& tally, int count)
{
    const auto [low, high] = wilsonInterval(count, tally.counted());
    return u"%1–%2"_s.arg(formatNumber(100 * low), formatNumber(100 * high));
}

QString rateText(const Tally& tally, int count)
{
    return tally.counted() == 0 ? formatNumber(missingValue)
                                : u"%1 · %2 (%3)"_s.arg(formatNumber(count), formatPercent(tally.rateOf(count)),
                                                        intervalText(tally, count));
}

Grid tallyGrid(const QString& firstColumn)
{
    return {{firstColumn, tr("Dates set"), tr("Counted"), tr("Quit, self-reported"), tr("Quit, CO-verified"),
             tr("Not quit"), tr("Lost"), tr("Due now")},
            {},
            1,
            false,
            false,
            {0.21, 0.09, 0.09, 0.17, 0.17, 0.09, 0.09, 0.09}};
}

QStringList tallyRow(const QString& label, const Tally& tally)
{
    return {label,
            formatNumber(tally.quitDatesSet()),
            formatNumber(tally.counted()),
            rateText(tally, tally.quit()),
            rateText(tally, tally.outcomes[Outcome::Verified]),
            formatNumber(tally.outcomes[Outcome::NotQuit]),
            formatNumber(tally.outcomes[Outcome::Lost]),
            formatNumber(tally.outcomes[Outcome::Due])};
}

Tiles headline(const Tally& tally, int weeks)
{
    const QString verified = weeks >= longTermWeeks ? tr("Russell Standard quit") : labelOf(Outcome::Verified);
    Tiles tiles{{{tr("Quit dates set"), formatNumber(tally.quitDatesSet()),
                  tr("%1 counted; %2 not yet due.")
                      .arg(formatNumber(tally.counted()), formatNumber(tally.outcomes[Outcome::NotYetDue]))}}};
    for (const auto& [caption, count] : {std::pair(labelOf(Outcome::SelfReported), tally.quit()),
                                         {verified, tally.outcomes[Outcome::Verified]},
                                         {labelOf(Outcome::NotQuit), tally.outcomes[Outcome::NotQuit]},
                                         {tr("Lost"), tally.outcomes[Outcome::Lost]}})
        tiles.tiles.push_back({caption, formatPercent(tally.rateOf(count)),
                               tally.counted() == 0 ? QString()
                                                    : tr("%1 of %2; interval %3%.")
                                                          .arg(formatNumber(count), formatNumber(tally.counted()),
                                                               intervalText(tally, count))});
    return tiles;
}

Figures ratePlot(const GroupFigures& group)
{
    Plot plot{tr("Quit rates, with 95% intervals"), {}, {u"%"_s, std::pair(-4.0, 104.0)}};
    const QStringList names{labelOf(Outcome::SelfReported), labelOf(Outcome::Verified),
                            tr("No smoking in the last 7 days")};
    for (int kind = 0; kind < names.size(); ++kind) {
        Series rates{Series::Style::Points, theme::seriesColour(kind), {}, names[kind], 10},
            whiskers{Series::Style::Line, rates.colour};
        for (int f = 0; f < sizeOf(group.tallies); ++f) {
            const Tally& tally = group.tallies[f];
            const int count = std::array{tally.quit(), tally.outcomes[Outcome::Verified], tally.smokeFreeWeek}[kind];
            const auto [low, high] = wilsonInterval(count, tally.counted());
            const double x = f + 0.14 * (kind - 1);
            rates.points << QPointF(x, 100 * tally.rateOf(count));
            addStroke(whiskers, {x, 100 * low}, {x, 100 * high});
        }
        plot.series.insert(plot.series.end(), {whiskers, rates});
    }
    for (const int weeks : followUpWeeks)
        plot.x.categories << tr("%1 weeks").arg(weeks);
    return {{plot}, 1, 230};
}

QStringList countingRules(const ServiceFigures& figures)
{
    return {
        tr("A rate is a share of everyone whose follow-up has come, so the lost count as smoking. Self-reported "
           "quits include the CO-verified ones. Intervals are Wilson's, at 95%."),
        tr("At 4 and 12 weeks a quit is no smoking from day 14 on. At 26 and 52 weeks up to 5 cigarettes are "
           "allowed, and those who died or moved away untraceably are not counted. The 4-week follow-up counts on "
           "days 25 to 42, and the others from 3 days early to %1 days late.")
            .arg(figures.rules.daysLate),
        tr("At 26 and 52 weeks only the CO-verified quits meet the Russell Standard. Someone who had stopped over 48 "
           "hours before their first contact is left out, unless they came from hospital within 14 days."),
        figures.rules.describeCutOff(),
        tr("Dependence is the FTND by the quit date. Banding: %1.").arg(figures.banding.describe())};
}

} // namespace

Blocks serviceBlocks(const ServiceFigures& figures, int followUp)
{
    const Tally& all = figures.everyone.tallies[followUp];
    Blocks leftOut;
    if (figures.beganBeforeCare > 0)
        leftOut << Paragraph{
            tr("Left out, because they had stopped before their first contact: %1.").arg(figures.beganBeforeCare),
            Tone::Muted};
    if (all.quitDatesSet() == 0)
        return leftOut << Paragraph{tr("No quit date lies in this period. Choose another period, or set a quit date in "
                                       "a patient's visit."),
                                    Tone::Muted};
    const QString label = followUpLabel(followUpWeeks[followUp]);
    Blocks blocks{Heading{label}, headline(all, followUpWeeks[followUp])};
    blocks << leftOut;
    if (all.outcomes[Outcome::Due] > 0)
        blocks << Paragraph{tr("Provisional. Follow-ups that can still be done, and count as smoking until then: %1.")
                                .arg(all.outcomes[Outcome::Due]),
                            Tone::Note};
    if (all.outcomes[Outcome::NotYetDue] > 0)
        blocks << Paragraph{tr("Provisional. Attempts whose follow-up is still to come, and which are left out: %1.")
                                .arg(all.outcomes[Outcome::NotYetDue]),
                            Tone::Note};
    if (all.imported > 0)
        blocks << Paragraph{tr("Outcomes that were imported, and have no visit on file: %1.").arg(all.imported),
                            Tone::Muted};
    if (all.quit() > 0)
        blocks << Paragraph{tr("CO was measured in %1 of those who said that they had quit. The usual aim is 85%.")
                                .arg(formatPercent(1.0 * all.coTested / all.quit())),
                            Tone::Muted};

    Grid overTime = tallyGrid(tr("Follow-up"));
    for (int f = 0; f < sizeOf(followUpWeeks); ++f)
        overTime.rows.push_back(tallyRow(tr("%1 weeks").arg(followUpWeeks[f]), figures.everyone.tallies[f]));
    blocks << Heading{tr("All follow-ups")} << overTime << ratePlot(figures.everyone)
           << Heading{tr("%1, by group").arg(label)};
    for (const Split split : valuesOf<Split>()) {
        Grid grid = tallyGrid(labelOf(split));

        for (const GroupFigures& group : figures.splits[split])
            grid.rows.push_back(tallyRow(group.label, group.tallies[followUp]));
        if ((split != Split::Pregnancy && split != Split::Site) || grid.rows.size() > 1)
            blocks << grid;
    }
    blocks << Heading{tr("How it is counted")};
    for (const QString& rule : countingRules(figures))
        blocks << Paragraph{rule, Tone::Muted};
    return blocks;
}

Document serviceReport(const ClinicInfo& clinic, const ServiceFigures& figures, int followUp)
{

    return onLetterhead(clinic,
                        {tr("Service report"), {}, periodOf(figures), clinic.isDemo, serviceBlocks(figures, followUp)});
}

void writeServiceWorkbook(const ClinicInfo& clinic, const ServiceFigures& figures, const QString& path)
{
    const CLocaleScope forFiles;
    SheetToWrite about{u"about"_s, {{clinic.name}, {periodOf(figures)}, {u"Counted on "_s + formatDate(today())}}};
    for (const QString& line : countingRules(figures) + QStringList(clinic.isDemo, simulatedNotice()))
        about.rows.push_back({line});
    auto rows = figures.rows();
    for (int r = 0; clinic.isDemo && r < sizeOf(rows); ++r)
        rows[r] << (r == 0 ? u"simulated"_s : u"yes"_s);

    constexpr int splitAndGroup = 2;
    writeXlsx(path, {{u"figures"_s, rows, splitAndGroup}, about});
}

} // namespace nico
