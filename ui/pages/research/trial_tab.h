#pragma once

#include "core/study/trials/trial_plan.h"
#include "ui/pages/research/workbench.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// The arms of a cessation trial compared: on the Data tab's table with its steps, or on the clinic's attempts by aid.
class TrialTab : public QWidget {
    Q_OBJECT
public:
    explicit TrialTab(Workbench& bench);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QLayout* makeSourceRow();
    QWidget* makeRoles();
    void followDataTab();
    void useAttempts(int weeks);
    /// `prepared` is `loaded` after the steps.
    void use(std::shared_ptr<const Source> loaded, std::shared_ptr<const Source> prepared, const QStringList& steps,
             const TrialPlan& plan);
    void editOptions();
    void showPlan();
    void analyse();

    Workbench& m_bench;
    /// The Data tab's table when it was last looked at.
    std::shared_ptr<const Source> m_followed;
    std::shared_ptr<const Source> m_loaded;
    std::shared_ptr<const Source> m_prepared;
    QStringList m_steps;
    TrialPlan m_plan;
    Document m_report;
    QComboBox* m_arm;
    QComboBox* m_control;
    QComboBox* m_outcome;
    QComboBox* m_time;
    QComboBox* m_event;
    QLabel* m_name;
    QWidget* m_roles = nullptr;
    QWidget* m_exports = nullptr;
    DocumentView* m_view;
    BackgroundTask m_task;
};

} // namespace nico
