#pragma once

#include "core/study/study.h"
#include "ui/pages/desk.h"
#include "ui/widgets/background_task.h"

namespace nico {

/// What the Research page's tabs share: the data, the choices made so far, and the latest result.
class Workbench : public QObject {
    Q_OBJECT
public:
    Workbench(Desk& openDesk, TaskBar& taskBar) : desk(openDesk), tasks(taskBar) {}

    Desk& desk;
    TaskBar& tasks;
    std::shared_ptr<const Source> source;
    Roles roles;
    StudyPlan plan = StudyPlan::of(knownPresets().front());
    std::shared_ptr<const StudyResult> result;

signals:
    void sourceChanged();
    void resultChanged();
    void modelPutToUse();
};

} // namespace nico
