#pragma once

#include "ui/pages/research/workbench.h"

class QTabWidget;

namespace nico {

/// From data to results, tab by tab.
class ResearchPage : public QWidget {
    Q_OBJECT
public:
    /// With no desk it works on files alone. `extra` is a button for the heading's row.
    explicit ResearchPage(Desk* desk, QWidget* extra = nullptr);
    ~ResearchPage() override;

    /// Asks first if there are results or steps of which nothing has been saved.
    [[nodiscard]] bool mayClose();

private:
    void choosePreset(const Preset& preset);

    TaskBar* m_tasks;
    Workbench m_bench;
    QTabWidget* m_tabs;
};

} // namespace nico
