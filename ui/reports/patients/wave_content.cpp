#include "ui/reports/patients/wave_content.h"

#include "core/base/sequence.h"
#include "core/numeric/summary.h"

namespace nico {
namespace {

/// The ten seconds with the fewest gaps that lie nearest the middle.
Plot wavePlot(const SessionWave& wave)
{
    const int length = std::min(static_cast<int>(10 * wave.rate), sizeOf(wave.points)),
              stretches = sizeOf(wave.points) / length;
    const int first =
        length * std::ranges::max(indices(stretches), {}, [&](int stretch) {
            return std::pair(summarise(std::span(wave.points).subspan(1L * stretch * length, length)).count,
                             -std::abs(2 * stretch - stretches));
        });
    Series trace{Series::Style::Line, theme::accent};
    for (int i = first; i < first + length; ++i)
        trace.points << QPointF(i / wave.rate, 100 * wave.points[i]);
    return {tr("Ten seconds of the wave, in the device's own scale"),
            {tr("Seconds"), std::pair(first / wave.rate, (first + length) / wave.rate)},
            {},
            {trace}};
}

} // namespace

QString labelOf(Measure measure)
{
    return PerValue<Measure, QString>{{tr("Sound beats"), tr("Pulse (/min)"), tr("Respiration (/min)"),
                                       tr("Its SD (/min)"), tr("Breath SD (ms)"), tr("SDNN (ms)"), tr("RMSSD (ms)"),
                                       tr("pNN50"), tr("LF/HF")}}[measure];
}

QString formatMeasure(Measure measure, double value)
{
    return measure == Measure::Quality || measure == Measure::Pnn50
               ? formatPercent(value)
               : formatNumber(value, measure >= Measure::BreathSd && measure <= Measure::Rmssd ? 0 : 1);
}

Facts measureFacts(const PulseMeasures& measures)
{
    Facts facts;
    for (const Measure measure : valuesOf<Measure>())
        facts.entries.emplace_back(labelOf(measure), formatMeasure(measure, measures[measure]));
    return facts;
}

Blocks waveBlocks(const SessionWave& wave, const std::optional<PulseMeasures>& stored)
{
    // A session that was cut off by a crash has its wave, but no stored measures.
    const auto measures = stored ? stored : wave.measure();
    if (!measures)
        return {};
    return {Heading{tr("Derived from the pulse wave")}, measureFacts(*measures),
            Paragraph{tr("Derived by Nicoscope from a short record, and not measured by the device. They raise no "
                         "alert, and cannot be compared with "
                         "values from a longer ECG. A dash means that the signal does not support a value."),
                      Tone::Muted},
            Figures{{wavePlot(wave)}, 1, 170}};
}

} // namespace nico
