#pragma once

#include "ui/desk/page.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// The backups that have been made, and the check of the store.
class BackupsTab : public Page {
    Q_OBJECT

public:
    explicit BackupsTab(Desk& desk);

protected:
    void refresh() override;

private:
    void backUpNow();
    void chooseFolder();
    void check();

    QLabel* m_daily;
    QLabel* m_sameDisk;
    QLabel* m_findings;
    GridView* m_list;
};

} // namespace nico
