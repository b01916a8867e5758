#pragma once

#include "core/clinic/views/today.h"
#include "ui/desk/page.h"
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
        std::vector<WorklistItem> items;
    };

    void showItems(const std::vector<WorklistItem>& items);
    void act(const WorklistItem& item, bool logsCall);

    QLabel* m_title;
    QLabel* m_firstSteps;
    PerValue<WorklistItem::Kind, Worklist> m_lists;
    QDate m_shownDay;
    QTimer m_midnightWatch;
};

} // namespace nico
