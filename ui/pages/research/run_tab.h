#pragma once

#include "ui/pages/research/workbench.h"

#include <QScrollArea>

namespace nico {

/// The choices of the study's plan.
class RunTab : public QWidget {
    Q_OBJECT
public:
    explicit RunTab(Workbench& bench);

private:
    void showPlan();

    Workbench& m_bench;
    QScrollArea* m_area;
};

} // namespace nico
