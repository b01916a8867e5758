#pragma once

#include "core/clinic/ftnd.h"
#include "core/clinic/session.h"
#include "ui/pages/patients/diary_tab.h"
#include "ui/pages/patients/plan_tab.h"
#include "ui/pages/patients/session_panel.h"

class QTabWidget;

namespace nico {

/// One patient: overview, sessions, diary, plan and assessments.
class PatientPanel : public Page {
    Q_OBJECT
public:
    explicit PatientPanel(Desk& desk);
    /// With a session, its tab comes to the front.
    void setPatient(Id patient, Id session = 0);

protected:
    void refresh() override;

private:
    QWidget* makeSessionsTab();
    QWidget* makeAssessmentsTab();
    void showOverview(const std::vector<Session>& sessions);
    void showSessions(const std::vector<Session>& sessions);
    void showAssessments();

    Patient m_patient;
    Id m_session = 0;
    /// The newest FTND that counts.
    std::optional<Ftnd> m_ftnd;
    QLabel* m_name;
    QLabel* m_identity;
    QTabWidget* m_tabs;
    DocumentView* m_overview;
    DocumentView* m_assessments;
    QComboBox* m_sessionChoice;
    SessionPanel* m_sessionPanel;
    QLabel* m_noSessions;
    DiaryTab* m_diary;
    PlanTab* m_plan;
    QPushButton* m_voidFtnd = nullptr;
};

} // namespace nico
