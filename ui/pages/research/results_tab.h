#pragma once

#include "ui/document/document_view.h"
#include "ui/pages/research/workbench.h"

namespace nico {

/// The comparison of a run's models, or one of them in detail, and what can be done with them.
class ResultsTab : public QWidget {
    Q_OBJECT
public:
    explicit ResultsTab(Workbench& bench);

private:
    void showResult();
    void showChoice();
    /// The best one while the comparison is shown.
    [[nodiscard]] const Evaluation& chosen() const;
    void useChosen();
    void saveChosen();

    Workbench& m_bench;
    QComboBox* m_choice;
    QPushButton* m_use;
    DocumentView* m_view;
};

} // namespace nico
