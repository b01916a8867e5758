#include "ui/pages/patients/overview_tab.h"

#include "ui/pages/patients/care_dialogs.h"
#include "ui/pages/patients/session_dialogs.h"
#include "ui/reports/patients/care_content.h"
#include "ui/reports/patients/patient_content.h"
#include "ui/reports/patients/plan_content.h"
#include "ui/reports/patients/visit_content.h"

namespace nico {
namespace {

Tiles::Tile levelTile(const PatientRecord& record, Banding banding)
{
    if (isNonSmoker(record.patient.smoking.on(today())))
        return {tr("Level"), labelOf(Level::NonSmoker), tr("From the smoking status.")};
    const auto test = latestFtnd(record.ftnds);
    if (!test)
        return {tr("Latest FTND"), tr("Not taken"), tr("Choose FTND above to take it.")};
    return {tr("FTND of %1").arg(formatDate(test->taken.date())), labelOf(banding.levelOf(test->total())),
            tr("%1 of 10. Banding: %2.").arg(formatNumber(test->total()), banding.describe())};
}

Tiles::Tile appointmentTile(const Appointment* booked)
{
    if (!booked)
        return {tr("Next appointment"), tr("None booked")};
    return {booked->due.date() < today() ? tr("Missed appointment") : tr("Next appointment"),
            formatDate(booked->due.date()), booked->due.toString(u"HH:mm")};
}

Facts allFacts(const PatientRecord& record, const std::vector<User>& users)
{
    const Patient& patient = record.patient;
    Facts facts = patientFacts(patient);
    const auto adviser = std::ranges::find(users, patient.adviser, &User::id);
    const Intake* intake = record.intakeOn(today());
    const auto packYears = intake ? intake->packYears() : std::nullopt;
    const Tobacco tobacco = record.episodes.empty() ? Tobacco::Unknown : record.episodes.back().attempt.tobacco;
    for (const auto& entry : {std::pair(tr("Tobacco"), tobacco == Tobacco::Unknown ? QString() : labelOf(tobacco)),
                              {tr("Pack-years"), packYears ? formatNumber(*packYears, 1) : QString()},
                              {tr("Phone"), patient.phone},
                              {tr("Email"), patient.email},
                              {tr("Address"), patient.address},
                              {tr("Doctor"), patient.doctor},
                              {tr("Other medicines"), patient.medicines},
                              {tr("Adviser"), adviser == users.end() ? QString() : adviser->name},
                              {tr("Site"), patient.site},
                              {tr("Note"), patient.note},
                              {tr("May be contacted"), yesOrNo(patient.mayBeContacted())},
                              {tr("Research consent"), yesOrNo(patient.researchConsent)}})
        if (!entry.second.isEmpty())
            facts.entries.push_back(entry);
    return facts;
}

} // namespace

OverviewTab::OverviewTab(Desk& desk) : PatientTab(desk), m_view(new DocumentView("overview"))
{
    m_alertAction = button(tr("Record what was done…"), "overviewAlertAction", [this, &desk] {
        recordAlertAction(this, desk, record().openAlerts(record().openAlerts().at(0).source));
    });
    m_correctAttempt = button(
        tr("Correct the attempt…"), "correctAttempt", [this, &desk] { editAttempt(this, desk, patient()); },
        ButtonKind::Link);
    m_logCall = button(
        tr("Log a call…"), "logCall", [this, &desk] { askToLogCall(this, desk, patient()); }, ButtonKind::Link);
    m_alertAction->hide();
    m_actions = holding(
        row({button(
                 tr("Set a quit date…"), "setQuitDate", [this, &desk] { askForQuitDate(this, desk, patient()); },
                 ButtonKind::Link),
             m_correctAttempt,
             button(
                 tr("Book…"), "book", [this, &desk] { askForAppointment(this, desk, patient()); }, ButtonKind::Link),
             m_logCall, stretch, m_alertAction},
            18));
    setContent(column({desk.unlessResearchCopy(m_actions), m_view}, 0));
    layout()->setContentsMargins(0, 8, 0, 0);
}

void OverviewTab::showChart()
{
    const PatientRecord& record = chart().record;
    const OutcomeRules& rules = chart().clinic.rules;
    Blocks blocks = openAlertBlocks(record);
    m_alertAction->setVisible(!blocks.isEmpty());
    m_correctAttempt->setVisible(!record.episodes.empty());
    m_logCall->setVisible(record.patient.mayBeContacted());

    for (const Caution& caution : cautionsOn(record))
        blocks << cautionParagraph(caution);
    blocks << standingBlocks(record.tracking)
           << Tiles{{attemptTile(record), levelTile(record, chart().clinic.banding),
                     appointmentTile(record.bookedAppointment())}}
           << followUpBlocks(record, rules) << trendBlocks(record, rules) << Heading{tr("Details")}
           << allFacts(record, chart().users);
    if (record.episodes.size() > 1)
        blocks << Heading{tr("Quit attempts")} << attemptHistory(record.episodes, rules);
    if (!record.sessions.empty())
        blocks << Heading{tr("Sessions")} << sessionHistory(reversed(record.sessions));
    m_view->setBlocks(blocks);
}

} // namespace nico
