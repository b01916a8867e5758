#include "ui/pages/patients/patient_panel.h"

#include "core/store/rows/patients.h"
#include "ui/pages/patients/assessments_tab.h"
#include "ui/pages/patients/care_dialogs.h"
#include "ui/pages/patients/data_dialogs.h"
#include "ui/pages/patients/diary_tab.h"
#include "ui/pages/patients/overview_tab.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/pages/patients/plan_tab.h"
#include "ui/pages/patients/visit_dialog.h"
#include "ui/reports/patients/care_content.h"
#include "ui/reports/patients/outlook_content.h"
#include "ui/reports/patients/patient_content.h"

#include <QTabWidget>

namespace nico {

PatientPanel::PatientPanel(Desk& desk)
    : Page(desk), m_name(named(heading({}), "patientName")), m_identity(label({}, Tone::Muted)),
      m_tabs(tabWidget("patientTabs", tr("The patient's record"))), m_visits(new VisitsTab(desk)),
      m_sessions(new SessionsTab(desk)), m_outlook(new BlocksTab(desk, "outlook", [](Clinic& clinic, Id patient) {
          return outlookBlocks(outlooksOf(clinic, patient), true);
      }))
{
    fill(this, column({column({m_name, m_identity}, 2), makeActions(), {m_tabs, 1}}, 8));
    addTabs();
    connect(&desk, &Desk::visitSaved, this, [this](Id visit) {
        m_visits->choose(visit);
        m_tabs->setCurrentWidget(m_visits);
    });
}

QLayout* PatientPanel::makeActions()
{
    QPushButton* report = button(tr("Report"), "patientReport",
                                 [this] { desk().show(this, patientReport(clinic(), m_patient.id), u"report"_s); });
    if (clinic().isResearchCopy())
        return row({report, stretch});
    const auto intake = [this] {
        if (takeIntake(this, desk(), m_patient))
            m_tabs->setCurrentWidget(m_outlook);
    };
    QPushButton* more = menuButton(tr("More"), "patientMore");
    addMenuAction(more, tr("Export as FHIR…"), "exportFhir", [this] { askToExportFhir(this, desk(), m_patient); });
    addMenuAction(more, tr("Hand over all data…"), "handOver", [this] { askToHandOver(this, desk(), m_patient); });
    if (clinic().isAdministrator()) {
        addMenuAction(more, tr("Merge a duplicate into this patient…"), "mergePatient", [this] {
            askToMerge(this, desk(), m_patient.id, pickPatient(this, desk(), tr("Which record is the duplicate?")));
        });
        addMenuAction(more, tr("Erase this patient…"), "erasePatient", [this] { askToErase(this, desk(), m_patient); });
    }
    return row({button(
                    tr("Visit…"), "takeVisit", [this] { editVisit(this, desk(), {.patient = m_patient.id}); },
                    ButtonKind::Primary),
                button(tr("Record"), "recordPatient", [this] { emit desk().recordingWanted(m_patient.id); }),
                button(tr("Intake…"), "takeIntake", intake),
                button(tr("FTND…"), "takeFtnd", [this] { takeFtnd(this, desk(), m_patient); }), stretch, report,
                button(tr("Edit…"), "editPatient", [this] { editPatient(this, desk(), m_patient); }), more},
               8);
}

void PatientPanel::addTabs()
{
    auto* diary = new DiaryTab(desk());
    auto* plan = new PlanTab(desk());
    m_tabs->addTab(new OverviewTab(desk()), tr("Overview"));
    m_tabs->addTab(m_visits, tr("Visits"));
    m_tabs->addTab(m_sessions, tr("Sessions"));
    m_tabs->addTab(diary, tr("Diary"));
    m_tabs->addTab(plan, tr("Plan"));
    m_tabs->addTab(new AssessmentsTab(desk()), tr("Assessments"));
    m_tabs->addTab(m_outlook, tr("Outlook"));
    const auto timeline = [](Clinic& clinic, Id patient) {
        const auto events = timelineOf(clinic, PatientRecord::load(clinic, patient));
        return Blocks{
            events.empty()
                ? Block(Paragraph{tr("Nothing has happened yet. Begin with Intake or Visit above."), Tone::Muted})
                : timelineGrid(events)};
    };
    m_tabs->addTab(new BlocksTab(desk(), "timeline", timeline), tr("Timeline"));
    connect(&desk(), &Desk::planWanted, this, [this, plan] { m_tabs->setCurrentWidget(plan); });
    connect(&desk(), &Desk::overviewWanted, this, [this] { m_tabs->setCurrentIndex(0); });
    connect(m_tabs, &QTabWidget::tabBarClicked, this, [this, diary](int tab) {
        if (m_tabs->widget(tab) == diary)
            QMetaObject::invokeMethod(diary, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    });
}

void PatientPanel::setPatient(Id patient, Id session)
{
    if (patient == 0) {
        m_patient = {};
        return hide();
    }
    const bool isAnother = patient != m_patient.id;
    m_patient = loadPatient(clinic(), patient);
    if (isAnother) {
        desk().noteView(patient);
        emit desk().patientShown();
    }
    m_sessions->choose(session);
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        dynamic_cast<PatientTab&>(*m_tabs->widget(tab)).setPatient(patient);
    if (session != 0)
        m_tabs->setCurrentWidget(m_sessions);
    refreshIfShown();
    show();
}

void PatientPanel::refresh()
{
    m_patient = loadPatient(clinic(), m_patient.id);
    m_name->setText(m_patient.name);
    m_identity->setText(identityLine(m_patient) + (m_patient.pregnant ? u" · "_s + tr("Pregnant") : QString()));
}

} // namespace nico
