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
    std::optional<Tone> tone;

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
            return theme::onScreen(theme::accent);
        if (role == Qt::ForegroundRole && tone)
            return theme::onScreen(theme::inkOf(*tone));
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
    constexpr int maxColumnWidth = 420, rowsMeasured = 200, padding = 18;
    setWordWrap(grid.wraps);
    // The new grid resizes the view before its widths are known.
    m_naturalWidths.assign(grid.header.size(), 0);
    m_model->setGrid(std::move(grid));
    ensurePolished();
    for (int c = 0; c < model()->columnCount(); ++c) {
        int width = horizontalHeader()->sectionSizeHint(c);
        for (int r = 0; r < std::min(model()->rowCount(), rowsMeasured); ++r)
            width = std::max(width, fontMetrics().horizontalAdvance(m_model->grid().rows[r].value(c)) + padding);
        m_naturalWidths[c] = std::min(width, maxColumnWidth);
    }
    layOut();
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

void GridView::fitToRows(int maxRows)
{
    m_maxRows = maxRows;
    layOut();
    fitHeight();
}

void GridView::setLinksFrom(int column)
{
    m_model->firstLink = column;
}

void GridView::setTone(Tone tone)
{
    m_model->tone = tone;
}

int GridView::selectedRow() const
{
    const QModelIndexList selected = selectionModel()->selectedRows();
    return selected.isEmpty() ? -1 : selected.front().row();
}

void GridView::resizeEvent(QResizeEvent* event)
{
    QTableView::resizeEvent(event);
    layOut();
    // A layout that is being applied must not be changed.
    QMetaObject::invokeMethod(this, &GridView::fitHeight, Qt::QueuedConnection);
}

void GridView::layOut()
{
    const bool scrolls = resizeColumns() < 0;
    if (grid().wraps)
        resizeWrappedRows();
    const int rowsHeight = std::min(verticalHeader()->length(), m_maxRows * verticalHeader()->defaultSectionSize());
    m_heightToFit = horizontalHeader()->sizeHint().height() + 2 * frameWidth() + 2 + rowsHeight +
                    (scrolls ? horizontalScrollBar()->sizeHint().height() : 0);
}

// Spare room is shared out evenly, or goes to the column that wraps. Where there is too little, long text gives way
// before the table scrolls.
int GridView::resizeColumns()
{
    constexpr int minTextWidth = 130;
    std::vector<int> widths = m_naturalWidths;
    const int columns = sizeOf(widths), shrinkable = std::min({grid().textColumns, m_model->firstLink, columns});
    for (int c = 0; c < sizeOf(grid().columnShares); ++c) {
        const int share = static_cast<int>(grid().columnShares[c] * viewport()->width());
        widths[c] = std::max(share, c < shrinkable ? 0 : widths[c]);
    }
    int spare = viewport()->width() - std::accumulate(widths.begin(), widths.end(), 0);
    std::vector<int> slack(shrinkable);
    for (int c = 0; c < shrinkable; ++c)
        slack[c] = widths[c] - std::max(minTextWidth, horizontalHeader()->sectionSizeHint(c));
    for (; spare < 0 && !slack.empty() && std::ranges::max(slack) > 0; ++spare) {
        const auto widest = argMax(slack);
        --slack[widest];
        --widths[widest];
    }
    const int firstGrowing = grid().wraps ? columns - 1 : 0;
    for (int c = 0; c < columns; ++c)
        setColumnWidth(c, widths[c] + (c < firstGrowing ? 0 : std::max(spare, 0) / (columns - firstGrowing)));
    return spare;
}

void GridView::resizeWrappedRows()
{
    constexpr int horizontalPadding = 16, verticalPadding = 12;
    for (int r = 0; r < model()->rowCount(); ++r) {
        int height = verticalHeader()->defaultSectionSize();
        for (int c = 0; c < sizeOf(grid().rows[r]); ++c) {
            const QRect text = fontMetrics().boundingRect(0, 0, columnWidth(c) - horizontalPadding, 0, Qt::TextWordWrap,
                                                          grid().rows[r][c]);
            height = std::max(height, m_naturalWidths[c] > columnWidth(c) || c + 1 == model()->columnCount()
                                          ? text.height() + verticalPadding
                                          : 0);
        }
        setRowHeight(r, height);
    }
}

void GridView::fitHeight()
{
    if (m_maxRows > 0)
        setFixedHeight(m_heightToFit);
}

} // namespace nico
