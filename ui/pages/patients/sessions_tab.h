#pragma once

#include "ui/pages/patients/patient_tab.h"
#include "ui/pages/patients/session_panel.h"

namespace nico {

/// The patient's sessions, one at a time.
class SessionsTab : public PatientTab {
    Q_OBJECT

public:
    explicit SessionsTab(Desk& desk);

    /// For when it next comes into view; 0 for the latest.
    void choose(Id session) { m_session = session; }

protected:
    void showChart() override;

private:
    Id m_session = 0;
    QComboBox* m_choice;
    SessionPanel* m_panel;
    QLabel* m_whenNone;
};

} // namespace nico
