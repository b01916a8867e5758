#include "ui/pages/patients/patient_panel.h"

#include "ui/pages/patients/assessments_tab.h"
#include "ui/pages/patients/care_dialogs.h"
#include "ui/pages/patients/data_dialogs.h"
#include "ui/pages/patients/diary_tab.h"
#include "ui/pages/patients/overview_tab.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/pages/patients/plan_tab.h"
#include "ui/pages/patients/visit_dialog.h"
#include "ui/reports/patients/care_content.h"
#include "ui/reports/patients/patient_content.h"

#include <QTabWidget>
#include <QTimer>

namespace nico {

namespace {

class TimelineTab : public PatientTab {
public:
    explicit TimelineTab(Desk& desk) : PatientTab(desk), m_view(new DocumentView("timeline"))
    {
        layout()->setContentsMargins({});
        setContent(column({m_view}));
    }

protected:
    void showChart() override
    {
        const auto events = timelineOf(record(), chart().clinic.rules);
        const Paragraph whenEmpty{nico::tr("Nothing has happened yet. Begin with Intake or Visit above."), Tone::Muted};
        m_view->setBlocks({events.empty() ? Block(whenEmpty) : timelineGrid(events)});
    }

private:
    DocumentView* m_view;
};

} // namespace

PatientPanel::PatientPanel(Desk& desk)
    : Page(desk), m_name(named(heading({}), "patientName")), m_identity(label({}, Tone::Muted)),
      m_tabs(tabWidget("patientTabs", tr("The patient's record"))), m_visits(new VisitsTab(desk)),
      m_sessions(new SessionsTab(desk)), m_outlook(new OutlookTab(desk))
{
    setContent(column({column({m_name, m_identity}, 2), makeActions(), {m_tabs, 1}}, 8));
    addTabs();
    clear();
    connect(&desk, &Desk::visitSaved, this, [this](Id visit) {
        m_visits->choose(visit);
        m_tabs->setCurrentWidget(m_visits);
    });
}

QLayout* PatientPanel::makeActions()
{
    QPushButton* report = button(tr("Report"), "patientReport", [this] {
        const auto chart =
            desk().fetch(this, [id = m_patient.id](Clinic& clinic) { return viewPatientReport(clinic, id); });
        desk().show(this, patientReport(chart), u"report"_s);
    });
    if (desk().clinic().isResearchCopy)
        return row({report, stretch});
    const auto intake = [this] {
        if (takeIntake(this, desk(), m_patient.id))
            m_tabs->setCurrentWidget(m_outlook);
    };
    QPushButton* more = menuButton(tr("More"), "patientMore");
    addMenuAction(more, tr("Export as FHIR…"), "exportFhir",
                  [this] { askToExportFhir(this, desk(), Patient(m_patient)); });
    addMenuAction(more, tr("Hand over all data…"), "handOver",
                  [this] { askToHandOver(this, desk(), Patient(m_patient)); });
    addMenuAction(more, tr("The patient has died…"), "recordDeath",
                  [this] { askForDeath(this, desk(), m_patient.id); });
    if (desk().clinic().user.isAdministrator()) {
        addMenuAction(more, tr("Merge a duplicate into this patient…"), "mergePatient", [this] {
            askToMerge(this, desk(), m_patient.id, pickPatient(this, desk(), tr("Which record is the duplicate?")));
        });
        addMenuAction(more, tr("Erase this patient…"), "erasePatient",
                      [this] { askToErase(this, desk(), Patient(m_patient)); });
    }
    return row({button(
                    tr("Visit…"), "takeVisit", [this] { editVisit(this, desk(), m_patient.id); }, ButtonKind::Primary),
                button(tr("Record"), "recordPatient", [this] { emit desk().recordingWanted(m_patient.id); }),
                button(tr("Intake…"), "takeIntake", intake),
                button(tr("FTND…"), "takeFtnd", [this] { takeFtnd(this, desk(), m_patient.id); }), stretch, report,
                button(tr("Edit…"), "editPatient",
                       [this] { editPatient(this, desk(), desk().fetchChart(this, m_patient.id).record.patient); }),
                more},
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
    m_tabs->addTab(new TimelineTab(desk()), tr("Timeline"));
    connect(&desk(), &Desk::planWanted, this, [this, plan] { m_tabs->setCurrentWidget(plan); });
    connect(&desk(), &Desk::overviewWanted, this, [this] { m_tabs->setCurrentIndex(0); });
    connect(m_tabs, &QTabWidget::tabBarClicked, this, [this, diary](int tab) {
        if (m_tabs->widget(tab) == diary)
            QMetaObject::invokeMethod(diary, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
    });
}

void PatientPanel::setPatient(Id patient, Id session)
{
    // Going down the list would flicker if each patient left before the next had come.
    constexpr std::chrono::milliseconds longestOverlap(150);
    const auto clearIfBehind = [this] {
        if (m_patient.id != m_wanted && !hasFailed())
            clear();
    };
    if (std::exchange(m_wanted, patient) != patient)
        emit desk().patientShown();
    if (isVisible())
        QTimer::singleShot(longestOverlap, this, clearIfBehind);
    else if (m_patient.id != patient)
        clear();

    m_sessions->choose(session);
    if (session != 0)
        m_tabs->setCurrentWidget(m_sessions);
    refreshIfShown();
    setVisible(patient != 0);
}

void PatientPanel::refresh()
{
    if (m_wanted != 0)
        load([patient = m_wanted](
                 Clinic& clinic) { return std::make_shared<const PatientChart>(viewChart(clinic, patient)); },
             [this](const auto& chart) { showChart(chart); });
}

void PatientPanel::showChart(const std::shared_ptr<const PatientChart>& chart)
{
    m_patient = chart->record.patient;
    m_name->setText(m_patient.name);
    m_identity->setText(patientLine(m_patient));
    m_outlook->setPatient(m_patient.id);
    for (PatientTab* tab : m_tabs->findChildren<PatientTab*>())
        tab->setChart(chart);
}

} // namespace nico
