#pragma once

#include "ui/pages/research/workbench.h"

class QTableWidget;

namespace nico {

/// Opens the data, previews its columns and sets what each is for.
class DataTab : public QWidget {
    Q_OBJECT
public:
    explicit DataTab(Workbench& bench);
    void useClinic();

private:
    void openFile();
    void take(const std::shared_ptr<const Source>& source);
    void showSource();
    void readRoles();

    Workbench& m_bench;
    QLabel* m_summary;
    QComboBox* m_target;
    QComboBox* m_group;
    QComboBox* m_session;
    QTableWidget* m_columns;
    QWidget* m_choices;
};

} // namespace nico
