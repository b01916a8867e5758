#include "ui/reports/patients/patient_content.h"

#include "core/base/text/dates.h"
#include "ui/reports/patients/care_content.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/patients/plan_content.h"
#include "ui/reports/patients/session_content.h"
#include "ui/reports/patients/visit_content.h"

namespace nico {

Facts patientFacts(const Patient& patient)
{
    const Smoking status = patient.smoking.on(today());
    Facts facts{{{tr("Name"), patient.name},
                 {tr("ID"), patient.code},
                 {tr("Born"), tr("%1 (age %2)").arg(formatDate(patient.born), formatNumber(patient.ageOn(today())))},
                 {tr("Sex"), labelOf(patient.sex)},
                 {tr("Smoking"), status == Smoking::Former
                                     ? tr("Stopped, as of %1").arg(formatDate(patient.smoking.lastChange()))
                                     : labelOf(status)}}};
    if (patient.pregnant)
        facts.entries.emplace_back(tr("Pregnant"), tr("Yes"));
    return facts;
}

Blocks openAlertBlocks(const PatientRecord& record, Id exceptSession)
{
    Blocks blocks;
    for (const Alert& alert : record.openAlerts())
        if (exceptSession == 0 || alert.source.session != exceptSession)
            blocks << Paragraph{tr("Open medical alert of %1. %2.").arg(formatMoment(alert.raised), alert.describe()),
                                Tone::Alert};
    return blocks;
}

QString ftndSummary(const Ftnd& test, Banding banding)
{
    if (test.importedTotal)
        return tr("Total %1 of 10: %2. It was imported, without its answers.")
            .arg(formatNumber(test.total()), labelOf(banding.levelOf(test.total())));
    return tr("Total %1 of 10: %2. Heaviness of Smoking Index %3 of 6.")
        .arg(formatNumber(test.total()), labelOf(banding.levelOf(test.total())), formatNumber(test.heaviness()));
}

Blocks ftndBlocks(const Ftnd& test, Banding banding)
{
    Grid answers{{tr("Item"), tr("Answer"), tr("Points")}, {}, 2};
    const auto items = ftndItems();
    for (int i = 0; i < ftndItemCount; ++i)
        answers.rows.push_back({items[i].topic, items[i].answers.value(test.points[i]), formatNumber(test.points[i])});
    Blocks blocks{
        Heading{tr("FTND of %1").arg(formatDate(test.taken.date()))}, Paragraph{ftndSummary(test, banding)},
        Paragraph{tr("Fagerström Test for Nicotine Dependence (Heatherton and others, 1991), with shortened labels. "
                     "This clinic's banding: %1.")
                      .arg(banding.describe()),
                  Tone::Muted}};
    if (!test.importedTotal)
        blocks.insert(2, answers);
    return blocks;
}

Grid ftndHistory(const std::vector<Ftnd>& tests, Banding banding)
{
    Grid grid{{tr("Date"), tr("Level"), tr("Total"), tr("Heaviness index")}, {}, 2};
    for (const Ftnd& test : tests)
        grid.rows.push_back(
            {formatDate(test.taken.date()),
             test.voidReason.isEmpty() ? labelOf(banding.levelOf(test.total())) : tr("Voided: %1").arg(test.voidReason),
             formatNumber(test.total()), formatNumber(test.heaviness())});
    return grid;
}

Grid sessionHistory(const std::vector<Session>& sessions)
{
    Grid grid{{tr("Recorded"), tr("Status"), tr("SpO₂ (%)"), tr("Pulse (/min)"), tr("Pressure (mmHg)")}, {}, 2};
    for (const Session& session : sessions)
        grid.rows.push_back({formatMoment(session.started), statusOf(session),
                             formatNumber(session.summaryOf(Vital::Spo2).mean),
                             formatNumber(session.summaryOf(Vital::Pulse).mean),
                             session.pressure ? session.pressure->text() : formatNumber(missingValue)});
    return grid;
}

Document patientReport(const ReportChart& chart)
{
    const auto& [record, shown] = std::tie(chart.record, chart.session);
    const OutcomeRules& rules = chart.clinic.rules;
    Blocks blocks{patientFacts(record.patient)};
    blocks << openAlertBlocks(record, shown ? shown->session.id : 0);
    if (!record.episodes.empty())
        blocks << Heading{tr("Quit attempts")} << attemptHistory(record.episodes, rules)
               << Paragraph{rules.describeCutOff(), Tone::Muted};
    if (!record.visits.empty())
        blocks << Heading{tr("Visits")} << visitHistory(reversed(record.visits));
    blocks << trendBlocks(record, rules);

    if (shown)
        blocks << Heading{tr("Session of %1").arg(formatMoment(shown->session.started))} << sessionBlocks(*shown);
    else
        blocks << Paragraph{tr("There is no session to show."), Tone::Muted};
    if (const auto test = shown && shown->ftnd ? shown->ftnd : latestFtnd(record.ftnds))
        blocks << ftndBlocks(*test, chart.clinic.banding);
    else if (!shown)
        blocks << Paragraph{tr("No FTND has been taken."), Tone::Muted};

    if (!record.tracking.diary.empty() || !record.tracking.plans.empty())
        blocks << Heading{tr("Diary and plan")} << planBlocks(record);
    if (record.ftnds.size() > 1)
        blocks << Heading{tr("All FTNDs")} << ftndHistory(reversed(record.ftnds), chart.clinic.banding);
    if (record.sessions.size() > 1)
        blocks << Heading{tr("All sessions")} << sessionHistory(reversed(record.sessions));
    return patientDocument(chart, tr("Patient report"), blocks);
}

Document handoverReport(const ReportChart& chart)
{
    Document report = patientReport(chart);
    for (const Intake& intake : chart.record.intakes)
        if (intake.voidReason.isEmpty())
            report.blocks << intakeBlocks(intake);
    report.blocks << Heading{tr("Timeline")} << timelineGrid(timelineOf(chart.record, chart.clinic.rules));
    return report;
}

Document sessionReport(const ReportChart& chart)
{
    const SessionResult& result = chart.session.value();
    Blocks blocks{patientFacts(result.patient)};
    blocks << openAlertBlocks(chart.record, result.session.id) << sessionBlocks(result);
    if (result.ftnd)
        blocks << ftndBlocks(*result.ftnd, result.banding);
    return patientDocument(chart, tr("Session report"), blocks);
}

} // namespace nico
