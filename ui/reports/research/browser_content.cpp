#include "ui/reports/research/browser_content.h"

#include "ui/reports/patients/wave_content.h"

#include "core/base/text/dates.h"
#include "devices/exports/device_export.h"
#include "ui/reports/patients/session_content.h"

namespace nico {
namespace {

constexpr int fewEnoughToName = 6;

void addTrace(Series& line, const std::vector<float>& values)
{
    for (int i = 0; i < sizeOf(values); ++i)
        line.points << QPointF(i * sampleSeconds, values[i]);
    line.points << QPointF(missingValue, missingValue);
}

/// For what leaves the clinic: patients are numbered as they come, and there is no date and no reason.
Grid deidentifiedGrid(const Entries& entries)
{
    enum { PatientColumn, DateColumn, LevelColumn, ExclusionColumn };
    Grid grid = catalogueGrid(entries);
    std::map<QString, int> numbers;
    for (QStringList& row : grid.rows) {
        row[PatientColumn] =
            QString::number(numbers.try_emplace(row[PatientColumn], sizeOf(numbers) + 1).first->second);
        row[ExclusionColumn] = row[ExclusionColumn].isEmpty() ? QString() : yesOrNo(true);
        row.removeAt(DateColumn);
    }
    grid.header.removeAt(DateColumn);
    --grid.textColumns;
    return grid;
}

/// A value that a session has or lacks, and how to write it.
struct SessionIndex {
    QString name;
    std::function<double(const CatalogueEntry&)> of;
    std::function<QString(double)> format;
};

/// Paper A's Tables 1 to 3, as far as they can be derived, without those that none of `entries` has.
std::vector<SessionIndex> variabilityIndices(const Entries& entries)
{
    const auto derived = [](const CatalogueEntry& entry, Measure measure) {
        return entry.session.derived ? (*entry.session.derived)[measure] : missingValue;
    };
    const auto oneDecimal = [](double value) { return formatNumber(value, 1); };
    const auto percent = [](double share) { return formatPercent(share, 1); };
    std::vector<SessionIndex> all{
        {tr("SD of SpO₂"), [](const CatalogueEntry& entry) { return summarise(entry.traces[Vital::Spo2]).sd; },
         oneDecimal},
        {tr("SD of the pulse"), [](const CatalogueEntry& entry) { return summarise(entry.traces[Vital::Pulse]).sd; },
         oneDecimal},
        {tr("Variation of respiration (CV)"),
         [](const CatalogueEntry& entry) {
             const Summary rate = summarise(entry.traces[Vital::Respiration]);
             return rate.sd / rate.mean;
         },
         percent}};
    for (const Measure measure : valuesOf<Measure>())
        all.push_back({labelOf(measure), [=](const CatalogueEntry& entry) { return derived(entry, measure); },
                       [=](double value) { return formatMeasure(measure, value); }});
    all.push_back({tr("Variation of derived respiration (CV)"),
                   [=](const CatalogueEntry& entry) {
                       return derived(entry, Measure::RespirationSd) / derived(entry, Measure::Respiration);
                   },
                   percent});
    std::erase_if(all, [&](const SessionIndex& index) {
        return std::ranges::all_of(entries, [&](const CatalogueEntry* entry) { return std::isnan(index.of(*entry)); });
    });
    return all;
}

Blocks ownValues(const CatalogueEntry& entry, const CatalogueExtras& extras)
{
    const Session& session = entry.session;
    const auto ftnd = extras.ftndTotals.find(session.id);
    Facts facts{{{tr("Blood pressure"), session.pressure ? session.pressure->text() : formatNumber(missingValue)},
                 {u"FTND"_s, formatNumber(ftnd == extras.ftndTotals.end() ? missingValue : ftnd->second)}}};
    for (const SessionIndex& index : variabilityIndices({&entry}))
        facts.entries.emplace_back(index.name, index.format(index.of(entry)));
    return {Heading{tr("Session %1").arg(session.id)}, facts};
}

} // namespace

std::vector<Session> sessionsOf(const Entries& entries)
{
    std::vector<Session> sessions(entries.size());
    std::ranges::transform(entries, sessions.begin(), &CatalogueEntry::session);
    return sessions;
}

Grid catalogueGrid(const Entries& entries)
{
    Grid grid{
        {tr("Patient"), tr("Recorded"), tr("Level"), tr("Excluded"), tr("Signal"), tr("Minutes"), tr("No.")}, {}, 4};
    for (const CatalogueEntry* entry : entries)
        grid.rows.push_back(
            {entry->patientCode, formatDate(entry->session.started.date()),
             entry->level ? labelOf(*entry->level) : tr("Unknown"), entry->session.exclusion,
             formatPercent(entry->validShare),
             formatNumber(std::optional<double>(entry->session.minutesSinceCigarette).value_or(missingValue)),
             QString::number(entry->session.id)});
    return grid;
}

Figures overlayFigures(const Entries& drawn, const Entries& averaged)
{
    const bool naming = sizeOf(drawn) <= fewEnoughToName;
    Figures figures{.columns = 1, .height = 250};
    for (const Vital vital : valuesOf<Vital>()) {
        Plot plot{titleWithUnit(vital), {tr("Seconds")}};
        for (int i = 0; i < std::min(sizeOf(drawn), maxOverlaid); ++i) {
            const CatalogueEntry& entry = *drawn[i];
            if (summarise(entry.traces[vital]).count == 0)
                continue;
            const QColor colour = !naming  ? faded(entry.level ? theme::colourOf(*entry.level) : theme::mutedInk, 0.35)
                                  : i == 0 ? theme::ink
                                           : theme::seriesColour(i + 3);
            plot.series.push_back({Series::Style::Line,
                                   colour,
                                   {},
                                   naming ? tr("Session %1").arg(entry.session.id) : QString(),
                                   naming ? 2.0 : 1.0});
            addTrace(plot.series.back(), entry.traces[vital]);
        }
        for (const Level level : valuesOf<Level>()) {
            if (const auto average = averageTrace(averaged, level, vital); !average.empty()) {
                plot.series.push_back({Series::Style::DashedLine,
                                       theme::colourOf(level),
                                       {},
                                       tr("%1, average").arg(labelOf(level)),
                                       2.2});
                addTrace(plot.series.back(), average);
            }
        }
        if (!plot.series.empty())
            figures.figures.emplace_back(plot);
    }
    return figures;
}

Blocks derivedByLevel(const Entries& averaged)
{
    Grid grid{{tr("Derived")}};
    for (const Level level : valuesOf<Level>())
        grid.header << labelOf(level);
    for (const SessionIndex& index : variabilityIndices(averaged)) {
        QStringList& cells = grid.rows.emplace_back(QStringList{index.name});
        for (const Level level : valuesOf<Level>()) {
            std::vector<double> values;
            for (const CatalogueEntry* entry : averaged)
                if (entry->level == level && entry->session.exclusion.isEmpty())
                    values.push_back(index.of(*entry));
            const Summary summary = summarise(values);
            cells << (summary.count == 0 ? formatNumber(missingValue)
                                         : u"%1 ± %2 (%3)"_s.arg(index.format(summary.mean), index.format(summary.sd))
                                               .arg(summary.count));
        }
    }
    if (grid.rows.empty())
        return {};
    return {Paragraph{tr("Derived from short records of the readings and the pulse wave: mean ± SD (sessions)."),
                      Tone::Muted},
            grid};
}

Document browserReport(const CatalogueExtras& extras, const Entries& drawn, const Entries& averaged)
{
    const ClinicInfo& clinic = extras.clinic;
    const Grid sessions = clinic.isResearchCopy ? catalogueGrid(drawn) : deidentifiedGrid(drawn);
    Blocks blocks;
    for (const CatalogueEntry* entry : sizeOf(drawn) <= fewEnoughToName ? drawn : Entries())
        blocks << ownValues(*entry, extras);
    blocks << overlayFigures(drawn, averaged) << derivedByLevel(averaged) << sessions;
    if (sizeOf(drawn) > maxOverlaid)
        blocks.prepend(Paragraph{tr("The newest %1 of these sessions are drawn.").arg(maxOverlaid), Tone::Muted});
    return {tr("Session charts"), clinic.name, tr("Sessions: %1").arg(drawn.size()), clinic.isDemo, blocks};
}

} // namespace nico
