#pragma once

#include "core/table/steps/steps.h"
#include "ui/pages/research/workbench.h"

class QListWidget;

namespace nico {

class ColumnList;

/// Opens the data, prepares it step by step, previews its columns and sets what each is for.
class DataTab : public QWidget {
    Q_OBJECT
public:
    explicit DataTab(Workbench& bench);

signals:
    void trialWanted();
    void diariesWanted();

private:
    /// What can be done here, for as long as no data are open.
    QWidget* makeOverview();
    QLayout* makeSourceRow();
    QWidget* makeSidePanel();
    void load(const QString& data);
    void addStep(StepKind kind);
    void changeSteps(const QStringList& steps);
    void validateSavedModel();
    void showPreview();
    void choosePredictors(const QStringList& names);
    /// Applies one change to the roles, and checks the data again.
    void edit(const std::function<void(StudySetup&)>& change);

    Workbench& m_bench;
    QLabel* m_summary;
    QLabel* m_notes;
    QPushButton* m_reading;
    QComboBox* m_target;
    QComboBox* m_positive;
    QComboBox* m_group;
    QComboBox* m_session;
    QComboBox* m_by;
    QComboBox* m_missing;
    QCheckBox* m_allowLeaks;
    QListWidget* m_steps;
    ColumnList* m_columns;
    QWidget* m_choices;
    QWidget* m_overview;
};

} // namespace nico
