#pragma once

#include "ui/pages/desk.h"
#include "ui/widgets/background_task.h"

namespace nico {

/// The clinic's settings and its store.
class ServicePage : public Page {
    Q_OBJECT
public:
    explicit ServicePage(Desk& desk);

protected:
    void refresh() override;

private:
    void rename();
    void editBanding();
    void check();

    QLabel* m_name;
    QLabel* m_banding;
    QLabel* m_findings;
    TaskBar* m_tasks;
};

} // namespace nico
