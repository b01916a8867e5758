#pragma once

#include "core/records/sessions/alerts.h"
#include "ui/pages/patients/patient_tab.h"

namespace nico {

/// Where the patient stands: alerts, the quit attempt with its follow-ups, details and trends.
class OverviewTab : public PatientTab {
    Q_OBJECT

public:
    explicit OverviewTab(Desk& desk);

protected:
    void showChart() override;

private:
    DocumentView* m_view;
    QWidget* m_actions;
    QPushButton* m_alertAction;
    QPushButton* m_correctAttempt;
    QPushButton* m_logCall;
};

} // namespace nico
