#pragma once

#include "ui/pages/research/workbench.h"

class QTableWidget;

namespace nico {

class GridView;

/// The table's columns to search and to tick as predictors, or else its first rows.
class ColumnList : public QWidget {
    Q_OBJECT
public:
    /// `choose` gets the ticked columns, which may be none; `reset` goes back to the default predictors.
    ColumnList(const Workbench& bench, const std::function<void(const QStringList&)>& choose, const Action& reset);

    void showPreview();
    /// Empty if none is selected.
    [[nodiscard]] QString currentColumn() const;

private:
    [[nodiscard]] QStringList ticked() const;
    /// The positions of the columns whose name or description holds what is searched for.
    [[nodiscard]] std::vector<int> found() const;
    void showFound();

    const Workbench& m_bench;
    QLineEdit* m_search;
    QCheckBox* m_showsRows;
    QTableWidget* m_columns;
    GridView* m_rows;
};

} // namespace nico
