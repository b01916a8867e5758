#pragma once

#include "ui/pages/research/workbench.h"

namespace nico {

/// The choices of the study's plan.
class RunTab : public QWidget {
    Q_OBJECT
public:
    explicit RunTab(Workbench& bench);
};

} // namespace nico
