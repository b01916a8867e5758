#pragma once

#include "ui/pages/research/workbench.h"

class QTabWidget;

namespace nico {

/// From data to results, tab by tab.
class ResearchPage : public QWidget {
    Q_OBJECT
public:
    explicit ResearchPage(Desk& desk);
    ~ResearchPage() override;

private:
    void run();

    TaskBar* m_tasks;
    Workbench m_bench;
    QTabWidget* m_tabs;
};

} // namespace nico
