#pragma once

#include "ui/desk/page.h"
#include "ui/pages/research/workbench.h"
#include "ui/reports/research/browser_content.h"
#include "ui/widgets/document_view.h"
#include "ui/widgets/grid_view.h"

namespace nico {

/// Session charts across patients: filter, step through, overlay, exclude and print.
class BrowserTab : public Page {
    Q_OBJECT
public:
    explicit BrowserTab(Workbench& bench);

protected:
    void refresh() override;

private:
    QLayout* makeFilters();
    void applyFilter();
    void showCharts();
    void toggleExclusion();
    [[nodiscard]] Entries drawn() const;
    [[nodiscard]] Entries averaged() const { return m_averages->isChecked() ? m_passed : Entries(); }

    Workbench& m_bench;
    std::vector<CatalogueEntry> m_catalogue;
    Entries m_passed;
    /// Selected again when the list is filled anew.
    Id m_current = 0;
    QComboBox* m_level;
    QComboBox* m_device;
    QLineEdit* m_from;
    QLineEdit* m_to;
    QSpinBox* m_signal;
    QSpinBox* m_minutes;
    QCheckBox* m_overlayAll;
    QCheckBox* m_averages;
    QPushButton* m_exclude;
    QLabel* m_count;
    GridView* m_list;
    DocumentView* m_charts;
};

} // namespace nico
