#include "ui/pages/research/data_tab.h"

#include "core/study/models/model_file.h"
#include "core/table/readers/read_table.h"
#include "core/table/tokenizer.h"
#include "ui/pages/research/step_dialog.h"
#include "ui/widgets/form_dialog.h"

#include <QGridLayout>
#include <QHeaderView>
#include <QListWidget>
#include <QTableWidget>

namespace nico {
namespace {

/// Each value is its own data; `none`, if given, comes first and has none.
void offer(QComboBox* choice, const QString& none, const QStringList& values, const QString& chosen)
{
    choice->clear();
    if (!none.isEmpty())
        choice->addItem(none);
    for (const QString& value : values)
        choice->addItem(value, value);
    choice->setCurrentIndex(std::max(choice->findData(chosen), 0));
}

} // namespace

DataTab::DataTab(Workbench& bench)
    : m_bench(bench),
      m_summary(named(
          label(tr("Choose the study above, then its data. CSV, Excel, ODS, SPSS, SAS and Stata files can be opened."),
                Tone::Muted),
          "dataSummary")),
      m_notes(named(label(), "dataNotes")), m_sheet(comboBox("sheet")), m_target(comboBox("target")),
      m_positive(comboBox("positive")), m_group(comboBox("group")), m_session(comboBox("session")),
      m_by(comboBox("by")), m_missing(comboBox("missing", {tr("Leave the row out"), tr("Impute the mode")})),
      m_allowLeaks(checkBox(tr("Allow what looks like a leak"), "allowLeaks")),
      m_steps(named(new QListWidget, "steps")), m_columns(named(new QTableWidget(0, 4), "columns"))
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
    m_choices = holding(row({{column({m_notes, {m_columns, 1}}), 1}, makeSidePanel()}, 16));
    m_choices->hide();
    m_sheet->hide();
    fill(this, column({makeSourceRow(), {m_choices, 1000}, stretch}));

    onSignal(&bench, &Workbench::previewChanged, this, [this] { showPreview(); });
    m_columns->setAccessibleName(tr("Columns"));

    onSignal(m_columns, &QTableWidget::itemChanged, this, [this] {
        QStringList ticked;
        for (int r = 0; r < m_columns->rowCount(); ++r)
            if (m_columns->item(r, 0)->checkState() == Qt::Checked)
                ticked << m_columns->item(r, 0)->text();
        if (ticked.isEmpty()) {
            showColumns();
            fail(ErrorKind::BadInput, tr("A study needs at least one predictor."));
        }
        edit([&](StudySetup& setup) { setup.roles.features = ticked; });
    });
}

QLayout* DataTab::makeSourceRow()
{
    const auto openFile = [this] {
        if (const QString path = askWhichFile(this, tr("Open a table"), tableFileFilter()); !path.isEmpty())
            load(path);
    };
    const auto openStudy = [this] {
        if (const QString path = askWhichFile(this, tr("Open a saved study"), tr("Studies (*.json)")); !path.isEmpty())
            m_bench.openStudy(path);
    };
    auto* buttons = row({button(tr("Open a file…"), "openFile", openFile),
                         button(tr("Simulated example"), "useExample", [this] { load(exampleData); }),
                         button(tr("Open a saved study…"), "openStudy", openStudy),
                         {m_summary, 1},
                         m_sheet},
                        8);
    if (m_bench.desk)
        buttons->insertWidget(
            1, button(tr("The clinic's data"), "useClinic", [this] { load(m_bench.desk->clinic().folder); }));
    m_sheet->setAccessibleName(tr("Sheet"));
    onSignal(m_sheet, &QComboBox::activated, this, [this] { load(m_bench.setup.data, m_sheet->currentText()); });
    return buttons;
}

QWidget* DataTab::makeSidePanel()
{
    using Apply = void (*)(StudySetup&, const QString&);
    auto* roles = new QGridLayout;
    for (const auto& [choice, caption, apply] : std::initializer_list<std::tuple<QComboBox*, QString, Apply>>{
             // Another outcome has other leaks, so the predictors go back to their defaults.
             {m_target, tr("Outcome"),
              [](StudySetup& setup, const QString& name) {
                  setup.roles = {name, {}, setup.roles.group, setup.roles.session};
              }},
             {m_positive, tr("Positive class"),
              [](StudySetup& setup, const QString& name) { setup.roles.positive = name; }},
             {m_group, tr("Person"),
              [](StudySetup& setup, const QString& name) { setup.roles.features.removeAll(setup.roles.group = name); }},
             {m_session, tr("Session"),
              [](StudySetup& setup,
                 const QString& name) { setup.roles.features.removeAll(setup.roles.session = name); }},
             {m_by, tr("Also run for each"), [](StudySetup& setup, const QString& name) { setup.by = name; }}}) {
        roles->addLayout(captioned(caption, choice), roles->count() / 2, roles->count() % 2);
        onSignal(choice, &QComboBox::activated, this, [this, choice = choice, apply = apply] {
            edit([&](StudySetup& setup) { apply(setup, choice->currentData().toString()); });
        });
    }
    roles->addLayout(captioned(tr("A missing predictor"), m_missing), 2, 1);
    onSignal(m_missing, &QComboBox::activated, this,
             [this] { edit([this](StudySetup& setup) { setup.roles.imputes = m_missing->currentIndex() == 1; }); });
    onSignal(m_allowLeaks, &QCheckBox::clicked, this,
             [this] { edit([this](StudySetup& setup) { setup.roles.allowLeaks = m_allowLeaks->isChecked(); }); });

    QPushButton* add = menuButton(tr("Add a step"), "addStep");
    for (const StepKind kind : valuesOf<StepKind>())
        addMenuAction(add, labelOf(kind) + u'…', qPrintable(u"step_"_s + qtNameOf(kind)),
                      [this, kind] { addStep(kind); });
    const auto removeStep = [this] {
        QStringList steps = m_bench.setup.steps;
        if (!steps.isEmpty())
            steps.removeAt(m_steps->currentRow() < 0 ? steps.size() - 1 : m_steps->currentRow());
        changeSteps(steps);
    };
    m_steps->setWordWrap(true);
    m_steps->setMinimumHeight(50);
    QWidget* panel = holding(
        column({roles,
                m_allowLeaks,
                {captioned(tr("Steps that prepare the table"), m_steps), 1},
                row({add, button(tr("Remove"), "removeStep", removeStep), stretch}, 8),
                button(tr("Validate a saved model on this data…"), "validateModel", [this] { validateSavedModel(); })},
               8));
    panel->setFixedWidth(350);
    return panel;
}

void DataTab::load(const QString& data, const QString& sheet)
{
    m_bench.change({.data = data, .sheet = sheet, .plan = m_bench.setup.plan}, true);
}

void DataTab::edit(const std::function<void(StudySetup&)>& change)
{
    // Kept at once, so that a second change made while the first is being checked builds on it.
    change(m_bench.setup);
    m_bench.change(m_bench.setup, false);
}

void DataTab::addStep(StepKind kind)
{
    const QTableWidgetItem* current = m_columns->item(m_columns->currentRow(), 0);
    const auto source = m_bench.preview.source;
    if (const QString step = askForStep(this, kind, source->table, current ? current->text() : QString());
        !step.isEmpty())
        changeSteps(m_bench.setup.steps + QStringList{step});
}

void DataTab::changeSteps(const QStringList& steps)
{
    StudySetup next = m_bench.setup;
    next.steps = steps;
    // A derived column is most often meant as the outcome.
    if (steps.size() > m_bench.setup.steps.size() && kindOfStep(steps.back()) == StepKind::Derive &&
        m_bench.preview.roles.target.isEmpty()) {
        Tokenizer words(steps.back());
        words.word();
        next.roles.target = words.word();
    }
    m_bench.change(next, false);
}

void DataTab::validateSavedModel()
{
    const QString path = askWhichFile(this, tr("Validate a saved model"), tr("Models (*.json)"));
    if (path.isEmpty())
        return;
    m_bench.tasks.start(tr("Validating the model"), [this, path, source = m_bench.preview.source,
                                                     roles = m_bench.preview.roles](const Progress& progress) {
        const auto runs = std::make_shared<const std::vector<StudyRun>>(
            1, StudyRun{{}, validateModel(loadModel(path), *source, roles, 0.5, progress)});
        return [this, runs] {
            m_bench.rerunNote.clear();
            m_bench.showRuns(runs, m_bench.setup);
        };
    });
}

void DataTab::showPreview()
{
    const auto& [loaded, source, columns, roles, cohort, problem] = m_bench.preview;
    const Table& table = source->table;
    m_summary->setText(tr("%1: %2 rows, %3 columns")
                           .arg(source->name, formatNumber(table.rows()), formatNumber(sizeOf(table.columns))));
    QStringList notes = cohort ? cohort->notes : QStringList{problem} + table.notes;
    if (source->simulated && !source->isClinic())
        notes.prepend(simulatedNotice());
    constexpr int longestNotes = 700;
    setLabel(m_notes, notes.join(u' ').left(longestNotes), cohort ? Tone::Note : Tone::Warning);
    offer(m_sheet, {}, table.sheets, table.sheet);
    m_sheet->setVisible(table.sheets.size() > 1);

    QStringList names, classes;
    for (const Column& column : table.columns)
        names << column.name;
    for (int label = 0; cohort && cohort->positive >= 0 && label < 2; ++label)
        classes << cohort->className(label);
    offer(m_target, roles.target.isEmpty() || !names.contains(roles.target) ? tr("Choose…") : QString(), names,
          roles.target);
    offer(m_positive, classes.isEmpty() ? tr("Each in turn") : QString(), classes,
          classes.isEmpty() ? QString() : classes[cohort->positive]);
    offer(m_group, tr("Each row is one"), names, roles.group);
    offer(m_session, tr("One a person"), names, roles.session);
    offer(m_by, tr("No subgroups"), names, m_bench.setup.by);
    m_positive->setEnabled(!classes.isEmpty());
    for (QComboBox* fixed : {m_group, m_session})
        fixed->setDisabled(source->isClinic());
    m_missing->setCurrentIndex(roles.imputes.value_or(m_bench.setup.plan.preset->imputes));
    m_allowLeaks->setChecked(roles.allowLeaks);
    m_steps->clear();
    m_steps->addItems(m_bench.setup.steps);
    showColumns();
    m_choices->show();
}

void DataTab::showColumns()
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
}

} // namespace nico
