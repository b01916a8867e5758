#include "ui/pages/research/trial_tab.h"

#include "core/clinic/views/study_data.h"
#include "core/records/care/attempts_by_aid.h"
#include "core/study/trials/example_trial.h"
#include "ui/document/export.h"
#include "ui/pages/research/offer.h"
#include "ui/reports/research/trial_content.h"
#include "ui/widgets/form_dialog.h"

#include "core/study/data/outcome_labels.h"
#include <QListWidget>

namespace nico {
namespace {

constexpr int mostValuesOffered = 12;

QStringList columnNames(const Table& table, const std::function<bool(const Column&)>& fits)
{
    QStringList names;
    for (const Column& column : table.columns)
        if (fits(column))
            names << column.name;
    return names;
}

/// Empty for a column with too many to choose from.
QStringList fewValuesOf(const Column& column)
{
    return distinctIn(sortedValues(column.values)) > mostValuesOffered ? QStringList() : column.asCategories().labels;
}

/// "column=value" for each value of each column that has few, and `chosen` if it is none of those.
QStringList valueChoices(const Table& table, const QString& chosen, Interest interest)
{
    constexpr int mostValues = 4;
    QStringList choices(!chosen.isEmpty(), chosen);
    for (const Column& column : table.columns) {
        QStringList values = fewValuesOf(column);
        // Typing a column's name picks its first.
        if (const int likeliest = labelMeaning(interest, column.name, values);
            likeliest > 0 && likeliest < values.size())
            values.move(likeliest, 0);
        for (const QString& value : values.size() <= mostValues ? values : QStringList())
            choices << column.name + u'=' + value;
    }
    choices.removeDuplicates();
    return choices;
}

} // namespace

TrialTab::TrialTab(Workbench& bench)
    : m_bench(bench), m_arm(comboBox("trialArm")), m_control(comboBox("trialControl")),
      m_outcome(comboBox("trialOutcome")), m_time(comboBox("trialTime")), m_event(comboBox("trialEvent")),
      m_name(label({}, Tone::Muted)), m_view(new DocumentView("trial")), m_task(this)
{
    m_roles = makeRoles();
    fill(this, column({makeSourceRow(), m_roles, {m_view, 1}}, 6));
    m_roles->hide();
    m_exports->setEnabled(false);
    m_view->setBlocks({Paragraph{tr("Compare the arms of a trial on abstinence and on the time to relapse. A file has "
                                    "a row for each person, or for each visit. Steps on the Data tab prepare it."),
                                 Tone::Muted}});
    onSignal(&bench, &Workbench::previewChanged, this, [this] { followDataTab(); });
}

QLayout* TrialTab::makeSourceRow()
{
    const auto useExample = [this] {
        const auto example = std::make_shared<const Source>(exampleTrial());
        use(example, example, {}, examplePlan());
    };
    const auto exportAll = [this] {
        m_bench.save(u"trial"_s, {}, [this](const QString& folder) { exportDocument(m_report, folder); });
    };
    m_exports = holding(row({button(tr("All charts and tables…"), "exportTrial", exportAll),
                             button(tr("Report"), "trialReport", [this] { m_bench.show(m_report, u"trial"_s); })},
                            8));
    auto* buttons = row({button(tr("Open a file…"), "openTrial", [this] { m_bench.openTable(); }),
                         button(tr("Simulated example"), "exampleTrial", useExample),
                         {m_name, 1},
                         m_exports},
                        8);
    if (m_bench.desk) {
        QPushButton* attempts = menuButton(tr("The clinic's aids"), "clinicAids");
        for (const int weeks : followUpWeeks)
            addMenuAction(attempts, followUpLabel(weeks), qPrintable(u"aids_%1"_s.arg(weeks)),
                          [this, weeks] { useAttempts(weeks); });
        buttons->insertWidget(1, attempts);
    }
    return buttons;
}

QWidget* TrialTab::makeRoles()
{
    auto* roles = row({}, 8);
    for (const auto& [choice, caption, role] : {std::tuple(m_arm, tr("Arm"), &m_plan.arm),
                                                {m_control, tr("Control arm"), &m_plan.control},
                                                {m_outcome, tr("Abstinent if"), &m_plan.outcome},
                                                {m_time, tr("Time to relapse"), &m_plan.time},
                                                {m_event, tr("Relapsed if"), &m_plan.event}}) {
        roles->addLayout(captioned(caption, choice), 1);
        onSignal(choice, &QComboBox::activated, this, [this, choice = choice, role = role] {
            *role = choice->currentData().toString();
            if (choice == m_arm)
                m_plan.control.clear();
            showPlan();
        });
    }
    roles->addLayout(column({stretch, button(tr("Adjust…"), "trialOptions", [this] { editOptions(); })}));
    return holding(roles);
}

void TrialTab::showEvent(QShowEvent*)
{
    followDataTab();
}

void TrialTab::followDataTab()
{
    const Workbench::Preview& data = m_bench.preview;
    // A prediction study's example and a clinic's sessions have no arms.
    if (!isVisible() || data.source == m_followed || data.source->isClinic() || m_bench.setup.data == exampleData)
        return;
    m_followed = data.source;
    use(data.loaded, data.source, m_bench.setup.steps, data.loaded == m_loaded ? m_plan : TrialPlan());
}

void TrialTab::useAttempts(int weeks)
{
    const auto attempts = std::make_shared<const Source>(
        m_bench.clinicDesk().fetch(this, [weeks](Clinic& clinic, const Progress& progress) {
            return viewAttemptsByAid(clinic, weeks, progress);
        }));
    use(attempts, attempts, {}, planByAid(*attempts));
}

void TrialTab::use(std::shared_ptr<const Source> loaded, std::shared_ptr<const Source> prepared,
                   const QStringList& steps, const TrialPlan& plan)
{
    m_loaded = std::move(loaded);
    m_prepared = std::move(prepared);
    m_steps = steps;
    m_plan = plan;
    m_name->setText(m_loaded->name);
    m_roles->show();
    showPlan();
}

void TrialTab::editOptions()
{
    const Table& table = m_prepared->table;
    FormDialog dialog(this, "trialDialog", tr("Options of the analysis"), tr("Save"));
    dialog.letCancelFreely();
    auto* covariates = dialog.add(tr("Adjust for"), named(new QListWidget, "covariates"));
    const QStringList taken{m_plan.arm, m_plan.time, m_plan.outcome.section(u'=', 0, 0),
                            m_plan.event.section(u'=', 0, 0)};
    const auto couldAdjust = [&](const Column& column) {
        return column.type != ColumnType::Text && !isIdName(column.name) && !taken.contains(column.name);
    };
    for (const QString& name : columnNames(table, couldAdjust))
        (new QListWidgetItem(name, covariates))
            ->setCheckState(m_plan.adjust.contains(name) ? Qt::Checked : Qt::Unchecked);
    const QComboBox* lost = dialog.add(
        tr("The lost"), comboBox("lost", {tr("Count as smoking"), tr("Are left out")}, m_plan.lostAreSmoking ? 0 : 1));
    QComboBox *person = dialog.add(tr("Person"), comboBox("trialPerson")),
              *visit = dialog.add(tr("Visit"), comboBox("trialVisit"));
    const QStringList names = columnNames(table, [](const Column&) { return true; });
    offer(person, tr("Found from the data"), names, m_plan.person);
    offer(visit, tr("Found from the data"), names, m_plan.visit);
    const QLineEdit* at = dialog.add(tr("The visit that counts"), lineEdit("trialAt", m_plan.at, tr("The last")));
    QCheckBox* randomised = dialog.add(checkBox(tr("The arms were randomised"), "randomised", m_plan.isRandomised));
    randomised->setDisabled(m_loaded->isClinic());
    const auto save = [&] {
        m_plan.at = at->text().trimmed();
        m_plan.adjust.clear();
        for (int i = 0; i < covariates->count(); ++i)
            if (covariates->item(i)->checkState() == Qt::Checked)
                m_plan.adjust << covariates->item(i)->text();
        m_plan.lostAreSmoking = lost->currentIndex() == 0;
        m_plan.person = person->currentData().toString();
        m_plan.visit = visit->currentData().toString();
        m_plan.isRandomised = randomised->isChecked();
    };
    if (dialog.run(save))
        analyse();
}

void TrialTab::showPlan()
{
    const Table& table = m_prepared->table;
    const Column* arm = m_plan.arm.isEmpty() ? nullptr : table.find(m_plan.arm);
    offer(m_arm, tr("Choose…"), columnNames(table, [](const Column& column) { return fewValuesOf(column).size() > 1; }),
          m_plan.arm);
    offer(m_control, tr("Choose…"), arm ? fewValuesOf(*arm) : QStringList(), m_plan.control);
    offer(m_outcome, tr("Not analysed"), valueChoices(table, m_plan.outcome, Interest::Abstinence), m_plan.outcome);
    offer(m_time, tr("Not analysed"),
          columnNames(table, [](const Column& column) { return column.type == ColumnType::Number; }), m_plan.time);
    offer(m_event, tr("Not analysed"), valueChoices(table, m_plan.event, Interest::Smoking), m_plan.event);
    analyse();
}

void TrialTab::analyse()
{
    m_exports->setEnabled(false);
    m_view->setBlocks({Paragraph{tr("Working…"), Tone::Muted}});
    m_task.start([this, loaded = m_loaded, steps = m_steps, plan = m_plan](const Progress& progress) -> Action {
        try {
            return [this, report = trialReport(analyseTrial(*loaded, steps, plan, progress))] {
                m_report = report;
                m_exports->setEnabled(true);
                m_view->setResearch(report.blocks, report.simulated);
            };
        } catch (const Error& error) {
            // Most often a choice has yet to be made, which is no cause for a dialog.
            return [this, problem = messageOf(error)] { m_view->setBlocks({Paragraph{problem, Tone::Note}}); };
        }
    });
}

} // namespace nico
