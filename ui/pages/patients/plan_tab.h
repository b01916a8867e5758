#pragma once

#include "core/records/plans/tracking.h"
#include "ui/pages/patients/patient_tab.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// A patient's plan, their next week's limits, and how they are doing.
class PlanTab : public PatientTab {
    Q_OBJECT
public:
    explicit PlanTab(Desk& desk);

protected:
    void showChart() override;

private:
    void editPlan();
    void endCurrentPlan();

    QPushButton* m_make;
    QWidget* m_running;
    DocumentView* m_view;
};

} // namespace nico
