#include "ui/pages/research/data_tab.h"

#include "core/study/models/model_use.h"
#include "core/table/tokenizer.h"
#include "ui/pages/research/column_list.h"
#include "ui/pages/research/offer.h"
#include "ui/pages/research/step_dialog.h"
#include "ui/widgets/form_dialog.h"

#include <QGridLayout>
#include <QListWidget>

namespace nico {
namespace {

void renameIn(StudySetup& setup, const QString& before, const QString& after)
{
    Roles& roles = setup.roles;
    for (QString* name : {&roles.target, &roles.group, &roles.session, &setup.by})
        if (*name == before)
            *name = after;
    for (QStringList* names : {&roles.features, &roles.drop})
        std::ranges::replace(*names, before, after);
}

} // namespace

DataTab::DataTab(Workbench& bench)
    : m_bench(bench),
      m_summary(named(
          label(tr("Choose the study above, then its data. CSV, Excel, ODS, SPSS, SAS and Stata files can be opened."),
                Tone::Muted),
          "dataSummary")),
      m_notes(named(label(), "dataNotes")),
      m_reading(button(tr("How it is read…"), "changeReading", [this] { m_bench.changeReading(); })),
      m_target(comboBox("target")), m_positive(comboBox("positive")), m_group(comboBox("group")),
      m_session(comboBox("session")), m_by(comboBox("by")),
      m_missing(comboBox("missing", {tr("Leave the row out"), tr("Impute the mode")})),
      m_allowLeaks(checkBox(tr("Allow what looks like a leak"), "allowLeaks")),
      m_steps(named(new QListWidget, "steps")),
      m_columns(new ColumnList(
          bench, [this](const QStringList& names) { choosePredictors(names); },
          [this] { edit([](StudySetup& setup) { setup.roles.features = setup.roles.drop = {}; }); })),
      m_overview(makeOverview())
{
    m_choices = holding(row({{column({m_notes, {m_columns, 1}}), 1}, makeSidePanel()}, 16));
    m_choices->hide();
    m_reading->hide();
    fill(this, column({makeSourceRow(), {m_choices, 1000}, m_overview, stretch}));

    onSignal(&bench, &Workbench::previewChanged, this, [this] { showPreview(); });
}

QWidget* DataTab::makeOverview()
{
    const std::map<QString, QString> questions{
        {u"severity"_s, tr("Can two minutes of vital signs tell how dependent a smoker is? It needs readings and each "
                           "person's level.")},
        {u"quit"_s, tr("Who will manage to quit? It needs a row for each person, with what was known beforehand and "
                       "whether they quit.")},
        {u"copd"_s, tr("Who goes on smoking with COPD? It needs a row for each person, with their answers and whether "
                       "they smoke.")}};
    auto* cards = new QGridLayout;
    const auto add = [&](const QString& title, const QString& question, QPushButton* start) {
        cards->addWidget(
            card(column({heading(title, 15), label(question, Tone::Muted), stretch, row({start, stretch})})),
            cards->count() / 3, cards->count() % 3);
        cards->setColumnStretch((cards->count() - 1) % 3, 1);
    };
    for (const Preset& preset : knownPresets())
        add(preset.title, questions.at(preset.id),
            button(tr("Try it on simulated data"), qPrintable(u"try_"_s + preset.id),
                   [this, &preset] { m_bench.change({.data = exampleData, .plan = StudyPlan::of(preset)}, true); }));
    add(tr("Analysis of a cessation trial"),
        tr("Did a treatment help? It needs each person's arm, and their abstinence or their time to relapse."),
        button(tr("Go to the trial"), "goTrial", [this] { emit trialWanted(); }));
    add(tr("Diary forecasts"),
        tr("How well can next week's cigarettes be foreseen? It needs a count for each person and day."),
        button(tr("Go to the diaries"), "goDiaries", [this] { emit diariesWanted(); }));
    return named(holding(cards), "researchOverview");
}

void DataTab::choosePredictors(const QStringList& names)
{
    edit([&](StudySetup& setup) {
        setup.roles.features = names;
        setup.roles.drop.clear();
        // No features would mean the default ones.
        if (names.isEmpty())
            for (const Column& column : m_bench.preview.source->table.columns)
                setup.roles.drop << column.name;
    });
}

QLayout* DataTab::makeSourceRow()
{

    const auto openStudy = [this] {
        if (const QString path = askWhichFile(this, tr("Open a saved study"), tr("Studies (*.json)")); !path.isEmpty())
            m_bench.openStudy(path);
    };
    auto* buttons = row({button(tr("Open a file…"), "openFile", [this] { m_bench.openTable(); }),
                         button(tr("Simulated example"), "useExample", [this] { load(exampleData); }),
                         button(tr("Open a saved study…"), "openStudy", openStudy),
                         {m_summary, 1},
                         m_reading},
                        8);
    if (m_bench.desk)
        buttons->insertWidget(
            1, button(tr("The clinic's data"), "useClinic", [this] { load(m_bench.desk->clinic().folder); }));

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

void DataTab::load(const QString& data)
{
    m_bench.change({.data = data, .plan = m_bench.setup.plan}, true);
}

void DataTab::edit(const std::function<void(StudySetup&)>& change)
{
    // Kept at once, so that a second change made while the first is being checked builds on it.
    change(m_bench.setup);
    m_bench.change(m_bench.setup, false);
}

void DataTab::addStep(StepKind kind)
{
    const auto source = m_bench.preview.source;
    if (const QString step = askForStep(this, kind, source->table, m_columns->currentColumn()); !step.isEmpty())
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
    if (steps.size() > m_bench.setup.steps.size() && kindOfStep(steps.back()) == StepKind::Rename) {
        Tokenizer words(steps.back());
        words.word();
        const QString before = words.word();
        words.word();
        renameIn(next, before, words.word());
    }
    m_bench.change(next, false);
}

void DataTab::validateSavedModel()
{
    const QString path = askWhichFile(this, tr("Validate a saved model"), tr("Models (*.json)"));
    if (path.isEmpty())
        return;
    m_bench.tasks.start(tr("Validating the model"),
                        [this, path, data = m_bench.preview, setup = m_bench.setup](const Progress& progress) {
                            StudySetup chosen = setup;
                            chosen.roles = data.roles;
                            const auto runs = std::make_shared<const std::vector<StudyRun>>(
                                1, validateModel(loadModel(path), *data.source, chosen, {}, progress));
                            return [this, runs, data, setup] {
                                m_bench.rerunNote.clear();
                                m_bench.showRuns(runs, setup, data);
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
    m_reading->setVisible(!source->isClinic() && m_bench.setup.data != exampleData);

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
    m_columns->showPreview();
    m_overview->hide();
    m_choices->show();
}

} // namespace nico
