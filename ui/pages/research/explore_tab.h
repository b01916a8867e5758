#pragma once

#include "ui/pages/research/workbench.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// The cohort before any model. It is worked out when the tab comes into view.
class ExploreTab : public QWidget {
    Q_OBJECT
public:
    explicit ExploreTab(Workbench& bench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    Workbench& m_bench;
    std::shared_ptr<const Cohort> m_shown;
    Document m_report;
    DocumentView* m_view;
    QWidget* m_actions;
    BackgroundTask m_task;
};

} // namespace nico
