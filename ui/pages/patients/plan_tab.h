#pragma once

#include "core/plan/tracking.h"
#include "ui/document/document_view.h"
#include "ui/pages/desk.h"

namespace nico {

/// A patient's plan, their next week's limits, and how they are doing.
class PlanTab : public Page {
    Q_OBJECT
public:
    explicit PlanTab(Desk& desk);
    void setPatient(Id patient);

protected:
    void refresh() override;

private:
    void editPlan();
    void endCurrentPlan();

    Tracking m_tracking;
    QPushButton* m_make;
    QWidget* m_running;
    DocumentView* m_view;
};

} // namespace nico
