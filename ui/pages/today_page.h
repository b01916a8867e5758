#pragma once

#include "core/clinic/alerts.h"
#include "ui/pages/desk.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// Open alerts, patients who are off their plan, and the latest sessions. A row leads to its session or plan.
class TodayPage : public Page {
    Q_OBJECT
public:
    explicit TodayPage(Desk& desk);

protected:
    void refresh() override;

private:
    /// The rows of a table, and the patient and session that each leads to. With no session it leads to the plan.
    struct Worklist {
        GridView* view;
        QLabel* whenEmpty;
        std::vector<std::pair<Id, Id>> targets;

        void show(Grid grid) const;
    };

    QLabel* m_title;
    Worklist m_alerts;
    Worklist m_offPlan;
    Worklist m_sessions;
};

} // namespace nico
