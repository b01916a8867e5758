#include "ui/reports/research/browser_content.h"

#include "ui/reports/patients/wave_content.h"

#include "core/base/text/dates.h"
#include "devices/exports/device_export.h"
#include "ui/reports/patients/session_content.h"

namespace nico {
namespace {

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

} // namespace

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
    constexpr int fewEnoughToName = 6;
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
    for (const Measure measure : valuesOf<Measure>()) {
        QStringList& cells = grid.rows.emplace_back(QStringList{labelOf(measure)});
        for (const Level level : valuesOf<Level>()) {
            std::vector<double> values;
            for (const CatalogueEntry* entry : averaged)
                if (entry->level == level && entry->session.derived && entry->session.exclusion.isEmpty())
                    values.push_back((*entry->session.derived)[measure]);
            const Summary summary = summarise(values);
            cells << (summary.count == 0
                          ? formatNumber(missingValue)
                          : u"%1 ± %2 (%3)"_s
                                .arg(formatMeasure(measure, summary.mean), formatMeasure(measure, summary.sd))
                                .arg(summary.count));
        }
    }
    if (std::ranges::none_of(averaged, [](const CatalogueEntry* entry) { return entry->session.derived.has_value(); }))
        return {};
    return {Paragraph{tr("Derived from short records of the pulse wave: mean ± SD (sessions)."), Tone::Muted}, grid};
}

Document browserReport(const ClinicInfo& clinic, const Entries& drawn, const Entries& averaged)
{
    const Grid sessions = clinic.isResearchCopy ? catalogueGrid(drawn) : deidentifiedGrid(drawn);
    Blocks blocks = Blocks{overlayFigures(drawn, averaged)} + derivedByLevel(averaged) + Blocks{sessions};
    if (sizeOf(drawn) > maxOverlaid)
        blocks.prepend(Paragraph{tr("The newest %1 of these sessions are drawn.").arg(maxOverlaid), Tone::Muted});
    return {tr("Session charts"), clinic.name, tr("Sessions: %1").arg(drawn.size()), clinic.isDemo, blocks};
}

} // namespace nico
