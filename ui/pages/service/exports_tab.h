#pragma once

#include "ui/desk/page.h"

namespace nico {

/// The two ways in which the clinic's data go to research.
class ExportsTab : public Page {
    Q_OBJECT

public:
    explicit ExportsTab(Desk& desk);

protected:
    void refresh() override;

private:
    void exportTables();
    void makeCopy();

    QLabel* m_consenting;
};

} // namespace nico
