#include "ui/pages/research/column_list.h"

#include "ui/reports/research/exploration_content.h"
#include "ui/widgets/grid_view.h"

#include <QHeaderView>
#include <QTableWidget>

namespace nico {

ColumnList::ColumnList(const Workbench& bench, const std::function<void(const QStringList&)>& choose,
                       const Action& reset)
    : m_bench(bench), m_search(lineEdit("columnSearch", {}, tr("Search the columns"))),
      m_showsRows(checkBox(tr("Show the first rows"), "showRows")), m_columns(named(new QTableWidget(0, 4), "columns")),
      m_rows(new GridView("firstRows", tr("Show the first rows")))
{
    m_columns->setHorizontalHeaderLabels({tr("Predictor"), tr("Type"), tr("Missing"), tr("Values")});
    m_columns->horizontalHeader()->setStretchLastSection(true);
    m_columns->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_columns->verticalHeader()->hide();
    m_columns->setShowGrid(false);
    m_columns->setWordWrap(false);
    m_columns->setSelectionBehavior(QAbstractItemView::SelectRows);
    m_columns->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_columns->setColumnWidth(0, 240);
    m_columns->setAccessibleName(tr("Columns"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    m_rows->hide();
    const auto untickFound = [this, choose] {
        QStringList names = ticked();
        for (const int c : found())
            names.removeAll(m_columns->item(c, 0)->text());
        choose(names);
    };
    fill(this, column({row({{m_search, 1},
                            button(tr("Untick these"), "clearPredictors", untickFound),
                            button(tr("Usual predictors"), "resetPredictors", reset),
                            m_showsRows},
                           8),
                       {m_columns, 1},
                       {m_rows, 1}},
                      6));
    onSignal(m_columns, &QTableWidget::itemChanged, this, [this, choose] { choose(ticked()); });
    onSignal(m_search, &QLineEdit::textChanged, this, [this] { showFound(); });
    onSignal(m_showsRows, &QCheckBox::toggled, this, [this] { showFound(); });
}

void ColumnList::showPreview()
{
    const QSignalBlocker filling(m_columns);
    const Roles& roles = m_bench.preview.roles;
    const auto& rows = m_bench.preview.columns.rows;
    m_columns->setRowCount(sizeOf(rows));
    for (int r = 0; r < sizeOf(rows); ++r) {
        for (int c = 0; c < rows[r].size(); ++c) {
            if (!m_columns->item(r, c))
                m_columns->setItem(r, c, new QTableWidgetItem);
            m_columns->item(r, c)->setText(rows[r][c]);
        }
        const bool hasOtherRole = QStringList{roles.target, roles.group, roles.session}.contains(rows[r][0]);
        m_columns->item(r, 0)->setFlags(
            hasOtherRole ? Qt::NoItemFlags : Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemIsUserCheckable);
        m_columns->item(r, 0)->setCheckState(roles.features.contains(rows[r][0]) ? Qt::Checked : Qt::Unchecked);
        m_columns->item(r, 3)->setToolTip(u"<p>%1</p>"_s.arg(rows[r][3].toHtmlEscaped()));
    }
    showFound();
}

QString ColumnList::currentColumn() const
{
    const QTableWidgetItem* current = m_columns->item(m_columns->currentRow(), 0);
    return current ? current->text() : QString();
}

QStringList ColumnList::ticked() const
{
    QStringList names;
    for (int r = 0; r < m_columns->rowCount(); ++r)
        if (m_columns->item(r, 0)->checkState() == Qt::Checked)
            names << m_columns->item(r, 0)->text();
    return names;
}

std::vector<int> ColumnList::found() const
{
    const auto& columns = m_bench.preview.source->table.columns;
    const QString wanted = folded(m_search->text());
    return indicesWhere(sizeOf(columns), [&](int c) {
        return folded(columns[c].name + u' ' + columns[c].description).contains(wanted);
    });
}

void ColumnList::showFound()
{
    const auto shown = found();
    for (int r = 0; r < m_columns->rowCount(); ++r)
        m_columns->setRowHidden(r, !std::ranges::binary_search(shown, r));
    if (m_showsRows->isChecked())
        m_rows->setGrid(firstRowsGrid(m_bench.preview.source->table, shown));
    m_columns->setHidden(m_showsRows->isChecked());
    m_rows->setVisible(m_showsRows->isChecked());
}

} // namespace nico
