#include "ui/pages/patients/patient_panel.h"

#include "core/store/alert_store.h"
#include "core/store/patients.h"
#include "core/store/sessions.h"
#include "core/text/dates.h"
#include "ui/pages/patients/import_dialogs.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/pages/patients/session_dialogs.h"
#include "ui/reports/patient_content.h"
#include "ui/reports/plan_content.h"
#include "ui/reports/session_content.h"
#include "ui/widgets/form_dialog.h"

#include <QTabWidget>

namespace nico {

PatientPanel::PatientPanel(Desk& desk)
    : Page(desk), m_name(named(heading({}), "patientName")), m_identity(label({}, Tone::Muted)),
      m_tabs(named(new QTabWidget, "patientTabs")), m_overview(new DocumentView("overview")),
      m_assessments(new DocumentView("assessments")), m_sessionChoice(comboBox("sessionChoice")),
      m_sessionPanel(new SessionPanel(desk)),
      m_noSessions(label(tr("There are no sessions yet. Record one, or import a file."), Tone::Muted)),
      m_diary(new DiaryTab(desk)), m_plan(new PlanTab(desk))
{
    m_tabs->addTab(m_overview, tr("Overview"));
    m_tabs->addTab(makeSessionsTab(), tr("Sessions"));
    m_tabs->addTab(m_diary, tr("Diary"));
    m_tabs->addTab(m_plan, tr("Plan"));
    m_tabs->addTab(makeAssessmentsTab(), tr("Assessments"));
    connect(&desk, &Desk::planWanted, this, [this] { m_tabs->setCurrentWidget(m_plan); });
    connect(m_tabs, &QTabWidget::tabBarClicked, this, [this](int tab) {
        if (m_tabs->widget(tab) == m_diary)
            QMetaObject::invokeMethod(m_diary, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    });
    fill(
        this,
        column({row({{column({m_name, m_identity}, 2), 1},
                     button(tr("Edit…"), "editPatient", [this, &desk] { editPatient(this, desk, m_patient); }),
                     button(tr("FTND…"), "takeFtnd", [this, &desk] { takeFtnd(this, desk, m_patient); }),
                     button(tr("Report…"), "patientReport", [this, &desk] { saveReport(this, desk, m_patient.id, 0); }),
                     button(
                         tr("Record"), "recordPatient", [this, &desk] { emit desk.recordingWanted(m_patient.id); },
                         ButtonKind::Primary)},
                    8),
                {m_tabs, 1}}));
}

QWidget* PatientPanel::makeSessionsTab()
{
    m_sessionChoice->setAccessibleName(tr("Session"));
    connect(m_sessionChoice, &QComboBox::activated, this,
            [this] { m_sessionPanel->setSession(m_session = m_sessionChoice->currentData().toLongLong()); });
    QWidget* tab = holding(
        column({row({{m_sessionChoice, 1},
                     {m_noSessions, 1},
                     button(tr("Import a file…"), "importFile", [this] { importExport(this, desk(), m_patient); })}),
                {m_sessionPanel, 1000},
                stretch}));
    tab->layout()->setContentsMargins(0, 10, 0, 0);
    return tab;
}

QWidget* PatientPanel::makeAssessmentsTab()
{
    m_voidFtnd = button(tr("Void this FTND…"), "voidFtnd", [this] {
        if (askForText(this, tr("Void the FTND of %1").arg(formatDate(m_ftnd->taken.date())),
                       tr("It stays on file with your reason, and no longer gives a level."), tr("Reason"), tr("Void"),
                       [this](const QString& reason) { voidFtnd(clinic(), *m_ftnd, reason); }))
            emit desk().changed();
    });
    return holding(column({m_assessments, row({m_voidFtnd, stretch})}));
}

void PatientPanel::setPatient(Id patient, Id session)
{
    if (patient != m_patient.id) {
        clinic().audit("patient.view", patient, patient);
        emit desk().patientShown();
    }
    m_patient = loadPatient(clinic(), patient);
    m_session = session;
    m_diary->setPatient(patient);
    m_plan->setPatient(patient);
    refreshIfShown();
    if (session != 0)
        m_tabs->setCurrentIndex(1);
}

void PatientPanel::refresh()
{
    m_patient = loadPatient(clinic(), m_patient.id);
    m_name->setText(m_patient.name);
    m_identity->setText(identityLine(m_patient));
    auto sessions = sessionsOf(clinic(), m_patient.id);
    std::ranges::reverse(sessions);
    showAssessments();
    showOverview(sessions);
    showSessions(sessions);
}

void PatientPanel::showOverview(const std::vector<Session>& sessions)
{
    Blocks blocks = openAlertBlocks(clinic(), m_patient.id) + standingBlocks(Tracking::load(clinic(), m_patient.id));
    const Banding banding = clinic().banding();
    Tiles::Tile level{tr("Latest FTND"), tr("Not taken"), tr("Choose FTND above to take it.")};
    if (isNonSmoker(m_patient.smokingOn(today())))
        level = {tr("Level"), labelOf(Level::NonSmoker), tr("From the smoking status.")};
    else if (m_ftnd)
        level = {tr("FTND of %1").arg(formatDate(m_ftnd->taken.date())), labelOf(banding.levelOf(m_ftnd->total())),
                 tr("%1 of 10. Banding: %2.").arg(formatNumber(m_ftnd->total()), banding.describe())};
    Facts facts = patientFacts(m_patient);
    const auto yesOrNo = [](bool yes) { return yes ? tr("Yes") : tr("No"); };
    for (const auto& entry : {std::pair(tr("Phone"), m_patient.phone),
                              {tr("Email"), m_patient.email},
                              {tr("Address"), m_patient.address},
                              {tr("May be contacted"), yesOrNo(m_patient.allowsContact)},
                              {tr("Research consent"), yesOrNo(m_patient.researchConsent)}})
        if (!entry.second.isEmpty())
            facts.entries.push_back(entry);
    blocks << Tiles{{level}} << facts;
    if (!sessions.empty())
        blocks << Heading{tr("Sessions")} << sessionHistory(sessions);
    m_overview->setBlocks(blocks);
}

void PatientPanel::showSessions(const std::vector<Session>& sessions)
{
    m_sessionChoice->clear();
    for (const Session& session : sessions)
        m_sessionChoice->addItem(u"%1 · %2"_s.arg(formatMoment(session.started), statusOf(session)), session.id);
    m_sessionChoice->setCurrentIndex(std::max(m_sessionChoice->findData(m_session), 0));
    m_session = m_sessionChoice->currentData().toLongLong();
    m_sessionPanel->setSession(m_session);
    m_sessionChoice->setHidden(sessions.empty());
    m_sessionPanel->setHidden(sessions.empty());
    m_noSessions->setVisible(sessions.empty());
}

void PatientPanel::showAssessments()
{
    const auto tests = ftndsOf(clinic(), m_patient.id);
    m_ftnd = latestFtnd(tests);
    m_voidFtnd->setVisible(m_ftnd.has_value());
    Blocks blocks = m_ftnd
                        ? ftndBlocks(*m_ftnd, clinic().banding())
                        : Blocks{Paragraph{tr("No FTND has been taken. Choose FTND above to take it."), Tone::Muted}};
    if (tests.size() > (m_ftnd ? 1 : 0))
        blocks << Heading{tr("All FTNDs")} << ftndHistory(tests, clinic().banding());
    m_assessments->setBlocks(blocks);
}

} // namespace nico
