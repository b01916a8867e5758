#pragma once

#include "ui/desk/desk.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// Who viewed, changed or exported what.
class AuditTab : public Page {
    Q_OBJECT

public:
    explicit AuditTab(Desk& desk);

protected:
    void refresh() override;

private:
    void showEntries();

    QComboBox* m_user;
    QLineEdit* m_patient;
    GridView* m_list;
    QLabel* m_count;
};

} // namespace nico
