#include "ui/reports/patients/patient_content.h"

#include "core/base/text/dates.h"
#include "core/store/rows/alerts.h"
#include "core/store/rows/patients.h"
#include "core/store/rows/sessions.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/care_content.h"
#include "ui/reports/patients/plan_content.h"
#include "ui/reports/patients/session_content.h"
#include "ui/reports/patients/visit_content.h"

namespace nico {

QString identityLine(const Patient& patient)
{
    return tr("Born %1 (age %2) · ID %3")
        .arg(formatDate(patient.born), formatNumber(patient.ageOn(today())), patient.code);
}

Facts patientFacts(const Patient& patient)
{
    const Smoking status = patient.smokingOn(today());
    Facts facts{{{tr("Name"), patient.name},
                 {tr("ID"), patient.code},
                 {tr("Born"), tr("%1 (age %2)").arg(formatDate(patient.born), formatNumber(patient.ageOn(today())))},
                 {tr("Sex"), labelOf(patient.sex)},
                 {tr("Smoking"), status == Smoking::Former
                                     ? tr("Stopped, as of %1").arg(formatDate(patient.smoking.rbegin()->first))
                                     : labelOf(status)}}};
    if (patient.pregnant)
        facts.entries.emplace_back(tr("Pregnant"), tr("Yes"));
    return facts;
}

Blocks openAlertBlocks(Clinic& clinic, Id patient, Id exceptSession)
{
    Blocks blocks;
    for (const Alert& alert : openAlerts(clinic, patient))
        if (exceptSession == 0 || alert.source.session != exceptSession)
            blocks << Paragraph{tr("Open medical alert of %1. %2.").arg(formatMoment(alert.raised), alert.describe()),
                                Tone::Alert};
    return blocks;
}

QString ftndSummary(const Ftnd& test, Banding banding)
{
    return tr("Total %1 of 10: %2. Heaviness of Smoking Index %3 of 6.")
        .arg(formatNumber(test.total()), labelOf(banding.levelOf(test.total())), formatNumber(test.heaviness()));
}

Blocks ftndBlocks(const Ftnd& test, Banding banding)
{
    Grid answers{{tr("Item"), tr("Answer"), tr("Points")}, {}, 2};
    const auto items = ftndItems();
    for (int i = 0; i < ftndItemCount; ++i)
        answers.rows.push_back({items[i].topic, items[i].answers.value(test.points[i]), formatNumber(test.points[i])});
    return {
        Heading{tr("FTND of %1").arg(formatDate(test.taken.date()))}, Paragraph{ftndSummary(test, banding)}, answers,
        Paragraph{tr("Fagerström Test for Nicotine Dependence (Heatherton and others, 1991), with shortened labels. "
                     "This clinic's banding: %1.")
                      .arg(banding.describe()),
                  Tone::Muted}};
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

Document patientReport(Clinic& clinic, Id patient, Id sessionId)
{
    const PatientRecord record = PatientRecord::load(clinic, patient);
    const OutcomeRules rules = clinic.rules();
    const std::vector sessions(record.sessions.rbegin(), record.sessions.rend());
    const std::vector tests(record.ftnds.rbegin(), record.ftnds.rend());
    const auto shown = std::ranges::find_if(
        sessions, [&](const Session& session) { return sessionId ? session.id == sessionId : !session.isVoid(); });
    if (sessionId && shown == sessions.end())
        fail(ErrorKind::BadInput, tr("This patient has no session %1.").arg(sessionId));

    Blocks blocks{patientFacts(record.patient)};
    blocks << openAlertBlocks(clinic, patient, shown == sessions.end() ? 0 : shown->id);
    if (!record.episodes.empty())
        blocks << Heading{tr("Quit attempts")} << attemptHistory(record.episodes, rules)
               << Paragraph{rules.describeCutOff(), Tone::Muted};
    if (!record.visits.empty())
        blocks << Heading{tr("Visits")} << visitHistory({record.visits.rbegin(), record.visits.rend()});
    blocks << trendBlocks(record, rules);

    std::optional<Ftnd> test = latestFtnd(tests);
    if (shown == sessions.end()) {
        blocks << Paragraph{tr("There is no session to show."), Tone::Muted};
    } else {
        const Assessment assessment = assessSession(clinic, shown->id);
        blocks << Heading{tr("Session of %1").arg(formatMoment(shown->started))} << sessionBlocks(clinic, assessment);
        test = assessment.ftnd ? assessment.ftnd : test;
    }
    if (test)
        blocks << ftndBlocks(*test, clinic.banding());
    else if (shown == sessions.end())
        blocks << Paragraph{tr("No FTND has been taken."), Tone::Muted};
    if (const Tracking tracking = Tracking::load(clinic, patient); !tracking.diary.empty() || !tracking.plans.empty())
        blocks << Heading{tr("Diary and plan")} << planBlocks(tracking);
    if (tests.size() > 1)
        blocks << Heading{tr("All FTNDs")} << ftndHistory(tests, clinic.banding());
    if (sessions.size() > 1)
        blocks << Heading{tr("All sessions")} << sessionHistory(sessions);
    return patientDocument(clinic, record.patient, "patient.report", tr("Patient report"), blocks);
}

Document sessionReport(Clinic& clinic, Id patient, Id session)
{
    const Assessment assessment = assessSession(clinic, session);
    if (assessment.patient.id != patient)
        fail(ErrorKind::BadInput, tr("This patient has no session %1.").arg(session));
    Blocks blocks{patientFacts(assessment.patient)};
    blocks << openAlertBlocks(clinic, patient, session) << sessionBlocks(clinic, assessment);
    if (assessment.ftnd)
        blocks << ftndBlocks(*assessment.ftnd, assessment.banding);
    return patientDocument(clinic, assessment.patient, "session.report", tr("Session report"), blocks);
}

} // namespace nico
