#include "ui/widgets/grid_view.h"

#include "core/base/text/text.h"

#include <QHeaderView>
#include <QKeyEvent>
#include <QScrollBar>

namespace nico {

class GridModel : public QAbstractTableModel {
public:
    using QAbstractTableModel::QAbstractTableModel;

    int firstLink = INT_MAX;

    void setGrid(Grid grid)
    {
        beginResetModel();
        m_grid = std::move(grid);
        endResetModel();
    }
    [[nodiscard]] const Grid& grid() const { return m_grid; }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : sizeOf(m_grid.rows);
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : sizeOf(m_grid.header);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        if (role == Qt::ForegroundRole && index.column() >= firstLink)
            return theme::shown(theme::accent);
        return index.isValid() ? cell(m_grid.rows[index.row()], index.column(), role) : QVariant();
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal ? cell(m_grid.header, section, role) : QVariant();
    }

private:
    [[nodiscard]] QVariant cell(const QStringList& row, int column, int role) const
    {
        constexpr int longEnoughToElide = 24;
        if (role == Qt::DisplayRole)
            return row.value(column);
        if (role == Qt::ToolTipRole && row.value(column).size() > longEnoughToElide)
            return u"<p>%1</p>"_s.arg(row.value(column).toHtmlEscaped());
        if (role == Qt::TextAlignmentRole)
            return static_cast<int>((column < m_grid.textColumns ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        return {};
    }

    Grid m_grid;
};

GridView::GridView(const char* name, const QString& title) : m_model(new GridModel(this))
{
    setAccessibleName(title);
    setObjectName(name);
    setModel(m_model);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(28);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setResizeContentsPrecision(50);
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& cell) { emit cellChosen(cell.row(), cell.column()); });
    connect(selectionModel(), &QItemSelectionModel::selectionChanged, this, &GridView::selectedRowChanged);
}

void GridView::setGrid(Grid grid)
{
    constexpr int widestColumn = 420;
    setWordWrap(grid.wraps);
    // The new grid resizes the view before its widths are known.
    m_naturalWidths.assign(grid.header.size(), 0);
    m_model->setGrid(std::move(grid));
    ensurePolished();
    for (int c = 0; c < model()->columnCount(); ++c) {
        int width = horizontalHeader()->sectionSizeHint(c);
        for (int r = 0; r < std::min(model()->rowCount(), 200); ++r)
            width = std::max(width, fontMetrics().horizontalAdvance(m_model->grid().rows[r].value(c)) + 18);
        m_naturalWidths[c] = std::min(width, widestColumn);
    }
    shareWidth();
    fitHeight();
}

const Grid& GridView::grid() const
{
    return m_model->grid();
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    if (currentIndex().isValid() && contains(std::array{Qt::Key_Return, Qt::Key_Enter, Qt::Key_Space}, event->key()))
        emit cellChosen(currentIndex().row(), currentIndex().column());
    QTableView::keyPressEvent(event);
}

void GridView::fitToRows(int mostRows)
{
    m_mostRows = mostRows;
    shareWidth();
    fitHeight();
}

void GridView::setLinksFrom(int column)
{
    m_model->firstLink = column;
}

int GridView::selectedRow() const
{
    const QModelIndexList selected = selectionModel()->selectedRows();
    return selected.isEmpty() ? -1 : selected.front().row();
}

void GridView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    shareWidth();
    // A layout that is being applied must not be changed.
    QMetaObject::invokeMethod(this, &GridView::fitHeight, Qt::QueuedConnection);
}

// Spare room is shared out evenly. Where there is too little, long text gives way before the table scrolls.
void GridView::shareWidth()
{
    constexpr int narrowestText = 130;
    std::vector<int> widths = m_naturalWidths;
    for (int c = 0; c < sizeOf(grid().columnShares); ++c)
        widths[c] = std::max(static_cast<int>(grid().columnShares[c] * viewport()->width()),
                             c < std::min(grid().textColumns, m_model->firstLink) ? 0 : widths[c]);
    int spare = viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
    std::vector<int> slack(std::min({grid().textColumns, m_model->firstLink, sizeOf(widths)}));
    for (int c = 0; c < sizeOf(slack); ++c)
        slack[c] = widths[c] - std::max(narrowestText, horizontalHeader()->sectionSizeHint(c));
    for (; spare < 0 && !slack.empty() && std::ranges::max(slack) > 0; ++spare) {
        const auto widest = argMax(slack);
        --slack[widest];
        --widths[widest];
    }
    for (int c = 0; c < sizeOf(widths); ++c)
        setColumnWidth(c, widths[c] + (grid().wraps ? (c + 1 == sizeOf(widths)) * std::max(spare, 0)
                                                    : std::max(spare, 0) / sizeOf(widths)));
    const int rows = model()->rowCount(), usualHeight = verticalHeader()->defaultSectionSize();
    for (int r = 0; grid().wraps && r < rows; ++r)
        setRowHeight(r, std::max(usualHeight, fontMetrics()
                                                      .boundingRect(0, 0, columnWidth(sizeOf(widths) - 1) - 16, 0,
                                                                    Qt::TextWordWrap, grid().rows[r].back())
                                                      .height() +
                                                  12));
    m_fittingHeight = horizontalHeader()->sizeHint().height() + 2 * frameWidth() + 2 +
                      std::min(verticalHeader()->length(), m_mostRows * usualHeight) +
                      (spare < 0 ? horizontalScrollBar()->sizeHint().height() : 0);
}

void GridView::fitHeight()
{
    if (m_mostRows > 0)
        setFixedHeight(m_fittingHeight);
}

} // namespace nico
