#pragma once

#include "ui/pages/patients/outlook_tab.h"
#include "ui/pages/patients/sessions_tab.h"
#include "ui/pages/patients/visits_tab.h"

class QTabWidget;

namespace nico {

/// One patient: who they are, what can be done, and a tab for each part of their record.
class PatientPanel : public Page {
    Q_OBJECT

public:
    explicit PatientPanel(Desk& desk);

    /// With a session, its tab comes to the front. With no patient, nothing is shown.
    void setPatient(Id patient, Id session = 0);

protected:
    void refresh() override;

private:
    QLayout* makeActions();
    void addTabs();
    void showChart(const std::shared_ptr<const PatientChart>& chart);

    Id m_wanted = 0;
    /// Who is on show. The name, the buttons and the tabs are all of this one patient.
    Patient m_patient;
    QLabel* m_name;
    QLabel* m_identity;
    QTabWidget* m_tabs;
    VisitsTab* m_visits;
    SessionsTab* m_sessions;
    OutlookTab* m_outlook;
};

} // namespace nico
