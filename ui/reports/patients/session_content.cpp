#include "ui/reports/patients/session_content.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/records/estimates/training_sessions.h"
#include "core/records/sessions/class_profiles.h"
#include "devices/exports/device_export.h"
#include "ui/reports/patients/factor_content.h"
#include "ui/reports/patients/wave_content.h"

namespace nico {
namespace {

bool chartHoldsFor(const Patient& patient, const Session& session)
{
    return !session.pregnant && !patient.pregnant && patient.ageOn(session.started.date()) >= youngestChartAge;
}

Blocks cautions(const Assessment& assessment)
{
    const auto& [session, patient] = std::tie(assessment.session, assessment.patient);
    Blocks blocks;
    for (const Alert& alert : assessment.alerts)
        blocks << alertParagraph(alert);
    if (session.isVoid())
        blocks << Paragraph{tr("This session was voided: %1").arg(session.voidReason), Tone::Warning};
    else if (!session.shortfall().isEmpty())
        blocks << Paragraph{session.shortfall() + u' ' + tr("Please record again."), Tone::Warning};
    if (!chartHoldsFor(patient, session))
        blocks << adultBandsCaution(session.pregnant || patient.pregnant);
    return blocks;
}

Tiles::Tile ftndTile(const Assessment& assessment)
{
    const QString caption = tr("Level from the FTND");
    if (assessment.knownLevel == Level::NonSmoker)
        return {caption, labelOf(Level::NonSmoker), tr("From the smoking status.")};
    if (!assessment.ftnd)
        return {caption, tr("Not taken"), tr("There is no FTND within %1 days of this session.").arg(ftndLabelDays)};
    return {caption, labelOf(*assessment.knownLevel),
            tr("%1 of 10 on %2. Banding: %3.")
                .arg(formatNumber(assessment.ftnd->total()), formatDate(assessment.ftnd->taken.date()),
                     assessment.banding.describe())};
}

/// Rounding must not make it 0% or 100%.
QString neverCertain(double probability)
{
    if (probability < 0.005)
        return u'<' + formatPercent(0.01);
    return probability > 0.995 ? u'>' + formatPercent(0.99) : formatPercent(probability);
}

Tiles::Tile estimateTile(const Assessment& assessment)
{
    const QString caption = tr("Level estimated from vital signs");
    if (!assessment.estimate)
        return {caption, tr("No estimate"), assessment.noEstimate};
    QStringList shares;
    for (const Level level : valuesOf<Level>())
        if (const auto probability = assessment.estimate->probabilities[level])
            shares << u"%1\u00a0%2"_s.arg(labelOf(level), neverCertain(*probability));
    return {caption, labelOf(assessment.estimate->level()), shares.join(u" · ")};
}

Plot profilePlot(Vital vital, double sessionMean)
{
    Series spread{Series::Style::Line, theme::mutedInk},
        means{Series::Style::Points, theme::mutedInk, {}, tr("Class mean ± SD")};
    for (const Level level : valuesOf<Level>()) {
        const auto [mean, sd] = publishedProfile(vital, level);
        const auto position = static_cast<double>(level);
        means.points << QPointF(position, mean);
        addStroke(spread, {position, mean - sd}, {position, mean + sd});
    }
    const Series own{
        Series::Style::DashedLine, theme::accent, {{-0.5, sessionMean}, {3.5, sessionMean}}, tr("This session")};
    return {titleWithUnit(vital),
            {.title = tr("Smokers measured 1 to 2 minutes after a cigarette"), .categories = allLabelsOf<Level>()},
            {},
            {spread, means, own}};
}

Blocks profileBlocks(const Session& session)
{
    Figures profiles{.height = 200};
    for (const Vital vital : profiledVitals)
        if (const Summary summary = session.summaryOf(vital); summary.count > 0)
            profiles.figures.emplace_back(profilePlot(vital, summary.mean));
    if (session.derived && !std::isnan((*session.derived)[Measure::Respiration])) {
        Plot plot = profilePlot(Vital::Respiration, (*session.derived)[Measure::Respiration]);
        plot.title = tr("%1, derived for this session").arg(plot.title);
        profiles.figures.emplace_back(plot);
    }
    if (profiles.figures.empty())
        return {};
    return {Heading{tr("Beside published class profiles")},
            Paragraph{tr("From Bascil and Iscanli (2025), 123 adults. This is a comparison and gives no verdict."),
                      Tone::Muted},
            profiles};
}

Blocks readingBlocks(const Assessment& assessment)
{
    const Session& session = assessment.session;
    Grid table{{tr("Measure"), tr("Mean"), tr("Lowest"), tr("Highest"), tr("Samples"), tr("Mean is")}};
    Figures traces{.height = 170};
    QStringList absent;
    for (const Vital vital : valuesOf<Vital>()) {
        const Summary summary = session.summaryOf(vital);
        if (summary.count == 0) {
            absent << infoOf(vital).label;
            continue;
        }
        const int decimals = infoOf(vital).decimals;
        const int points = warningPoints(vital, summary.mean, assessment.patient.spo2Scale2);
        const QString flag =
            QStringList{tr("in the usual range"), tr("slightly abnormal"), tr("abnormal"), tr("very abnormal")}[points];
        table.rows.push_back(
            {titleWithUnit(vital), formatNumber(summary.mean, 1), formatNumber(summary.lowest, decimals),
             formatNumber(summary.highest, decimals), formatNumber(summary.count),
             contains(profiledVitals, vital) && chartHoldsFor(assessment.patient, session) ? flag : QString()});
        traces.figures.emplace_back(tracePlot(session, vital));
    }
    traces.columns = traces.figures.size() % 2 == 0 ? 2 : 3;
    Facts facts{
        {{tr("Recorded"), formatMoment(session.started)},
         {tr("Device"), deviceLabel(session.device)},
         {tr("Blood pressure"), session.pressure ? tr("%1 mmHg").arg(session.pressure->text()) : tr("Not recorded")},
         {tr("Last cigarette"),
          session.minutesSinceCigarette ? tr("%1 min before").arg(*session.minutesSinceCigarette) : tr("Not recorded")},
         {tr("Valid signal"), tr("%1 of %2 samples").arg(session.validSamples()).arg(session.plannedSamples())}}};
    if (!absent.isEmpty())
        facts.entries.emplace_back(tr("Not measured"), absent.join(u", "));
    if (assessment.patient.spo2Scale2)
        facts.entries.emplace_back(tr("SpO₂ scale"), tr("2 (target 88–92%)"));
    Blocks blocks{Heading{tr("Vital signs")}, facts};
    if (!table.rows.empty())
        blocks << table << Paragraph{smokersSpo2Note(), Tone::Muted} << traces;
    return blocks;
}

} // namespace

QString titleWithUnit(Vital vital)
{
    return u"%1 (%2)"_s.arg(infoOf(vital).label, infoOf(vital).unit);
}

Plot tracePlot(const Session& session, Vital vital)
{
    Series trace{Series::Style::Line, theme::accent};
    for (const Sample& sample : session.samples)
        trace.points << QPointF(sample.second, sample.values[vital].value_or(missingValue));
    // A wide usual range, so that a change of one unit does not look like an event.
    constexpr PerValue<Vital, std::pair<double, double>> usual{{{{90, 100}, {60, 100}, {10, 24}, {0, 5}, {0, 40}}}};
    const Summary summary = session.summaryOf(vital);
    const double low = std::fmin(usual[vital].first, summary.lowest),
                 high = std::fmax(usual[vital].second, summary.highest);
    const double margin = (high - low) / 20;
    return {titleWithUnit(vital),
            {tr("Seconds"), std::pair(0.0, 1.0 * session.plannedSeconds)},
            {.range = std::pair(std::max(low - margin, 0.0), high + margin)},
            {trace}};
}

Paragraph adultBandsCaution(bool pregnant)
{
    return {(pregnant ? tr("Pregnant.") : tr("Under 16.")) + u' ' +
                tr("The adult bands for SpO₂, pulse and respiration do not hold, so judge those readings yourself."),
            Tone::Warning};
}

Paragraph alertParagraph(const Alert& alert)
{
    if (alert.isOpen())
        return {tr("Medical alert. %1. Check the patient, then record what was done.").arg(alert.describe()),
                Tone::Alert};
    return {tr("Medical alert. %1. Closed by %2 on %3: %4")
                .arg(alert.describe(), alert.closedBy, formatMoment(alert.closed), alert.action),
            Tone::Note};
}

Blocks sessionBlocks(const SessionResult& assessment, bool withCharts)
{
    Blocks blocks = cautions(assessment);
    blocks << Tiles{{ftndTile(assessment), estimateTile(assessment)}};
    if (const auto& estimate = assessment.estimate) {
        QString evidence = tr("Evidence for the estimate: %1").arg(estimate->card.evidence());
        if (estimate->fromHeldOutFold())
            evidence +=
                u' ' +
                tr("This patient helped to train it, so the estimate comes from the version that left them out.");
        blocks << Paragraph{evidence, Tone::Muted};
    }
    blocks << readingBlocks(assessment) << waveBlocks(assessment.wave, assessment.session.derived);
    if (!assessment.factors.empty())
        blocks << Heading{tr("Why the model estimates this level")}
               << factorBlock(
                      assessment.factors,
                      tr("How each average moves the chance of “%1”").arg(labelOf(assessment.estimate->level())),
                      withCharts)
               << Paragraph{tr("The factors (SHAP values) are associations in other people. They are not causes, "
                               "and they are not advice."),
                            Tone::Muted};
    if (!assessment.clinicHasModel && unfitForModels(assessment.session, assessment.patient).isEmpty())
        blocks << profileBlocks(assessment.session);
    return blocks;
}

QString smokersSpo2Note()
{
    return tr("A smoker's SpO₂ reads too high, because the oximeter counts carbon monoxide as oxygen.");
}

QString statusOf(const Session& session)
{
    if (session.isVoid())
        return tr("Voided");
    if (!session.complete)
        return tr("Incomplete");
    return session.hasEnoughSignal() ? tr("Complete") : tr("Too little signal");
}

} // namespace nico
