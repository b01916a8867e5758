#pragma once

#include "ui/desk/page.h"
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
    struct Listing {
        std::vector<User> users;
        /// Empty if no patient has the ID that was typed.
        std::optional<std::vector<AuditLine>> lines;
    };

    void showListing(const Listing& listing);

    QComboBox* m_user;
    QLineEdit* m_patient;
    GridView* m_list;
    QLabel* m_count;
};

} // namespace nico
