#pragma once

#include "ui/document/document.h"

#include <QTableView>

namespace nico {

class GridModel;

/// A read-only table of text. Only the rows in sight cost anything to show.
class GridView : public QTableView {
    Q_OBJECT
public:
    explicit GridView(const char* name, QWidget* parent = nullptr);

    void setGrid(Grid grid);
    [[nodiscard]] const Grid& grid() const;
    /// Makes it as tall as its rows, for a page that scrolls as a whole.
    void fitToRows();
    /// -1 if no row is selected.
    [[nodiscard]] int selectedRow() const;

signals:
    void selectedRowChanged();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void shareWidth();

    GridModel* m_model;
    std::vector<int> m_naturalWidths;
    bool m_fitsRows = false;
};

} // namespace nico
