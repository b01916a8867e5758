#pragma once

#include "ui/document/document.h"

#include <QTableView>

namespace nico {

class GridModel;

/// A read-only table of text. Only the rows in sight cost anything to show.
class GridView : public QTableView {
    Q_OBJECT
public:
    /// The title names it for screen readers.
    GridView(const char* name, const QString& title);

    void setGrid(Grid grid);
    [[nodiscard]] const Grid& grid() const;
    /// Makes it as tall as its rows, for a page that scrolls as a whole.
    void fitToRows(int maxRows = 40);
    /// Shows the cells of that column and those after it as links.
    void setLinksFrom(int column);
    /// Sets the rows' text in that tone's colour.
    void setTone(Tone tone);
    /// -1 if no row is selected.
    [[nodiscard]] int selectedRow() const;

signals:
    void selectedRowChanged();
    /// By a click, Enter or Space.
    void cellChosen(int row, int column);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void layOut();
    /// Returns the width that is left over, which is negative if the table must scroll.
    int resizeColumns();
    void resizeWrappedRows();
    void fitHeight();

    GridModel* m_model;
    std::vector<int> m_naturalWidths;
    /// 0 unless it is fitted to its rows.
    int m_maxRows = 0;
    int m_heightToFit = 0;
};

} // namespace nico
