#pragma once

#include "ui/pages/research/workbench.h"
#include "ui/widgets/document_view.h"

namespace nico {

/// SHAP values and importances for one of the run's models.
class ExplainTab : public QWidget {
    Q_OBJECT
public:
    explicit ExplainTab(Workbench& bench);

private:
    void showRuns();
    void explainChosen();

    Workbench& m_bench;
    QComboBox* m_model;
    QComboBox* m_class;
    QLineEdit* m_person;
    QPushButton* m_report;
    DocumentView* m_view;
    Document m_shown;
};

} // namespace nico
