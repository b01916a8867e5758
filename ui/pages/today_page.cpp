#include "ui/pages/today_page.h"

#include "core/plan/tracking.h"
#include "core/store/alert_store.h"
#include "core/store/patients.h"
#include "core/store/sessions.h"
#include "core/text/dates.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/reports/patient_content.h"

namespace nico {

void TodayPage::Worklist::show(Grid grid) const
{
    view->setHidden(grid.rows.empty());
    whenEmpty->setVisible(grid.rows.empty());
    view->setGrid(std::move(grid));
    view->fitToRows();
}

TodayPage::TodayPage(Desk& desk)
    : Page(desk), m_title(heading({})),
      m_alerts{new GridView("openAlerts"), label(tr("There are no open alerts."), Tone::Muted)},
      m_offPlan{new GridView("offPlan"), label(tr("No recent diary shows a drift or a lapse."), Tone::Muted)},
      m_sessions{new GridView("latestSessions"),
                 label(tr("Nothing has been recorded yet. Add a patient, then record a session."), Tone::Muted)}
{
    for (Worklist* list : {&m_alerts, &m_offPlan, &m_sessions}) {
        list->view->setCursor(Qt::PointingHandCursor);
        for (const auto signal : {&GridView::clicked, &GridView::activated})
            connect(list->view, signal, this, [&desk, list](const QModelIndex& index) {
                const auto [patient, session] = list->targets[index.row()];
                emit desk.patientWanted(patient, session);
                if (session == 0)
                    emit desk.planWanted();
            });
    }
    const auto addPatient = [this, &desk] {
        if (const Id added = editPatient(this, desk, {}))
            emit desk.patientWanted(added);
    };
    fill(this,
         column({row({{m_title, 1},
                      button(tr("New patient…"), "newPatient", addPatient),
                      button(
                          tr("Record a session"), "recordSession", [&desk] { emit desk.recordingWanted(0); },
                          ButtonKind::Primary)}),
                 scrolling(column({heading(tr("Open medical alerts"), 16), m_alerts.view, m_alerts.whenEmpty,
                                   heading(tr("Off their plan"), 16), m_offPlan.view, m_offPlan.whenEmpty,
                                   heading(tr("Latest sessions"), 16), m_sessions.view, m_sessions.whenEmpty, stretch},
                                  12))},
                16));
}

void TodayPage::refresh()
{
    constexpr int sessionsShown = 10;
    m_title->setText(tr("Today, %1").arg(formatDate(today())));
    Grid alerts{{tr("Patient"), tr("Recorded"), tr("Alert")}, {}, 3};
    m_alerts.targets.clear();
    for (const Alert& alert : openAlerts(clinic())) {
        alerts.rows.push_back({loadPatient(clinic(), alert.patient).name,
                               formatMoment(loadSession(clinic(), alert.session).started), alert.describe()});
        m_alerts.targets.emplace_back(alert.patient, alert.session);
    }
    m_alerts.show(alerts);

    Grid offPlan{{tr("Patient"), tr("What the diary shows")}, {}, 2};
    m_offPlan.targets.clear();
    for (const auto& [patient, standing] : patientsOffPlan(clinic())) {
        offPlan.rows.push_back({loadPatient(clinic(), patient).name, standing.description});
        m_offPlan.targets.emplace_back(patient, 0);
    }
    m_offPlan.show(offPlan);

    const auto sessions = latestSessions(clinic(), sessionsShown);
    Grid latest = sessionHistory(sessions);
    latest.header.prepend(tr("Patient"));
    ++latest.textColumns;
    m_sessions.targets.clear();
    for (int i = 0; i < sizeOf(sessions); ++i) {
        latest.rows[i].prepend(loadPatient(clinic(), sessions[i].patient).name);
        m_sessions.targets.emplace_back(sessions[i].patient, sessions[i].id);
    }
    m_sessions.show(latest);
}

} // namespace nico
