#pragma once

#include "core/records/care/worklist.h"
#include "ui/desk/desk.h"
#include "ui/widgets/background_task.h"
#include "ui/widgets/grid_view.h"

#include <QTimer>

namespace nico {

/// What needs doing today, list by list. A row leads to the action, or from its last cell to logging a call.
class TodayPage : public Page {
    Q_OBJECT

public:
    explicit TodayPage(Desk& desk);

protected:
    void refresh() override;

private:
    struct Worklist {
        QLabel* title;
        GridView* view;
        QLabel* whenEmpty;
        std::vector<Errand> errands;
    };

    void showErrands(const std::vector<Errand>& errands);
    void act(const Errand& errand, bool logsCall);

    QLabel* m_title;
    QLabel* m_firstSteps;
    PerValue<Errand::Kind, Worklist> m_lists;
    QDate m_shownDay;
    QTimer m_midnightWatch;
    BackgroundTask m_loading;
};

} // namespace nico
