#include "ui/pages/research/data_tab.h"

#include "core/study/clinic_model.h"
#include "core/study/clinic_source.h"
#include "ui/widgets/form_dialog.h"

#include <QHeaderView>
#include <QTableWidget>

namespace nico {
namespace {

QString contentOf(const Column& column)
{
    if (!column.problem.isEmpty())
        return column.problem;
    if (column.type != ColumnType::Number)
        return column.asCategories().labels.mid(0, 8).join(u", ");
    const Summary summary = summarise(column.values);
    return tr("%1 to %2, mean %3")
        .arg(plainNumber(summary.lowest, 6), plainNumber(summary.highest, 6), plainNumber(summary.mean, 4));
}

} // namespace

DataTab::DataTab(Workbench& bench)
    : m_bench(bench),
      m_summary(
          named(label(tr("Study the clinic's own sessions, or a table with a row for each reading."), Tone::Muted),
                "dataSummary")),
      m_target(comboBox("target")), m_group(comboBox("group")), m_session(comboBox("session")),
      m_columns(named(new QTableWidget(0, 4), "columns"))
{
    m_columns->setHorizontalHeaderLabels({tr("Predictor"), tr("Type"), tr("Missing"), tr("Values")});
    m_columns->horizontalHeader()->setStretchLastSection(true);
    m_columns->horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    m_columns->verticalHeader()->hide();
    m_columns->setShowGrid(false);
    m_columns->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_choices = holding(column({row({captioned(tr("Outcome"), m_target), captioned(tr("Person"), m_group),
                                     captioned(tr("Session"), m_session)}),
                                m_columns}));
    m_choices->hide();
    fill(this, column({row({button(tr("Use the clinic's sessions"), "useClinic", [this] { useClinic(); }),
                            button(tr("Open a file…"), "openFile", [this] { openFile(); }),
                            {m_summary, 1}}),
                       {m_choices, 1000},
                       stretch}));
    for (const QComboBox* choice : {m_target, m_group, m_session})
        connect(choice, &QComboBox::activated, this, &DataTab::readRoles);
    connect(m_columns, &QTableWidget::itemChanged, this, &DataTab::readRoles);
}

void DataTab::useClinic()
{
    m_bench.tasks.start(
        tr("Reading the sessions"), [this, store = m_bench.desk.clinicForTask()](const Progress& progress) {
            return [this, source = std::make_shared<const Source>(clinicSource(*store, progress))] { take(source); };
        });
}

void DataTab::openFile()
{
    const QString path = askWhichFile(this, tr("Open a table"), tr("Tables (*.csv *.tsv *.txt)"));
    if (!path.isEmpty())
        m_bench.tasks.start(tr("Reading the file"), [this, path](const Progress& progress) {
            return [this, source = std::make_shared<const Source>(fileSource(path, progress))] { take(source); };
        });
}

void DataTab::take(const std::shared_ptr<const Source>& source)
{
    const Table& table = source->table;
    Roles roles{.target = table.find(u"level"_s) ? u"level"_s : table.columns.back().name};
    QStringList notes;
    roles = resolveRoles(table, *m_bench.plan.preset, roles, notes);
    // A model is of use here only if this clinic's devices give its inputs.
    const auto given = clinicInputs(m_bench.desk.clinic());
    roles.features.removeIf(
        [&](const QString& name) { return inputNamed(name) && !contains(given, *inputNamed(name)); });
    m_bench.source = source;
    m_bench.roles = roles;
    showSource();
    emit m_bench.sourceChanged();
}

void DataTab::showSource()
{
    const Table& table = m_bench.source->table;
    const Roles& roles = m_bench.roles;
    m_summary->setText(tr("%1: %2 rows.").arg(m_bench.source->name, formatNumber(table.rows())) + u' ' +
                       table.notes.join(u' '));
    const QSignalBlocker filling(m_columns);
    m_columns->setRowCount(sizeOf(table.columns));
    QStringList names;
    for (const Column& column : table.columns) {
        const QStringList cells{column.name, qtNameOf(column.type),
                                formatPercent(1.0 * column.missingCount() / table.rows()), contentOf(column)};
        for (int c = 0; c < cells.size(); ++c)
            m_columns->setItem(sizeOf(names), c, new QTableWidgetItem(cells[c]));
        m_columns->item(sizeOf(names), 0)
            ->setCheckState(roles.features.contains(column.name) ? Qt::Checked : Qt::Unchecked);
        names << column.name;
    }
    m_columns->setColumnWidth(0, 260);
    for (const auto& [choice, none, chosen] : {std::tuple(m_target, QString(), roles.target),
                                               {m_group, tr("Each row is a person"), roles.group},
                                               {m_session, tr("One for each person"), roles.session}}) {
        choice->clear();
        if (!none.isEmpty())
            choice->addItem(none);
        for (const QString& name : names)
            choice->addItem(name, name);
        choice->setCurrentIndex(std::max(choice->findData(chosen), 0));
        choice->setDisabled(m_bench.source->isClinic());
    }
    m_choices->show();
}

void DataTab::readRoles()
{
    Roles& roles = m_bench.roles = {.target = m_target->currentData().toString(),
                                    .group = m_group->currentData().toString(),
                                    .session = m_session->currentData().toString()};
    for (int r = 0; r < m_columns->rowCount(); ++r)
        if (const QTableWidgetItem* item = m_columns->item(r, 0);
            item->checkState() == Qt::Checked &&
            !QStringList{roles.target, roles.group, roles.session}.contains(item->text()))
            roles.features << item->text();
}

} // namespace nico
