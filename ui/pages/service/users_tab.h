#pragma once

#include "ui/desk/page.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// Who can log in, and as what.
class UsersTab : public Page {
    Q_OBJECT

public:
    explicit UsersTab(Desk& desk);

protected:
    void refresh() override;

private:
    [[nodiscard]] User chosen() const { return m_users.at(m_list->selectedRow()); }
    void add();
    void setPassword();
    void switchRole();
    void remove();
    void replaceKey();

    std::vector<User> m_users;
    GridView* m_list;
    QWidget* m_forChosen;
};

} // namespace nico
