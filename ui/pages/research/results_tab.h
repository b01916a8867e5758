#pragma once

#include "ui/pages/research/workbench.h"
#include "ui/widgets/document_view.h"

class QDoubleSpinBox;

namespace nico {

/// The comparison of a run's models, or one of them in detail, and what can be done with them.
class ResultsTab : public QWidget {
    Q_OBJECT
public:
    explicit ResultsTab(Workbench& bench);

private:
    QPushButton* makeSaveMenu();
    void showRuns();
    void showSubgroup();
    void showChoice();
    void moveThreshold();
    [[nodiscard]] const StudyRun& run() const;
    /// The best one while the comparison is shown.
    [[nodiscard]] const Evaluation& chosen() const;
    void useChosen();
    void saveChosen();

    Workbench& m_bench;
    QComboBox* m_subgroup;
    QComboBox* m_choice;
    QDoubleSpinBox* m_threshold;
    QPushButton* m_use;
    QList<QAction*> m_needFitting;
    QLabel* m_stale;
    DocumentView* m_view;
    /// The model on show when the threshold was moved, to come back to.
    QString m_resumeAt;
};

} // namespace nico
