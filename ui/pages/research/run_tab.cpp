#include "ui/pages/research/run_tab.h"

#include "core/numeric/learn/learners/learners.h"
#include "ui/widgets/form_dialog.h"

#include <QGridLayout>

namespace nico {
namespace {

/// A box that keeps `value` in or out of `chosen`.
template <class T>
QCheckBox* membershipBox(const QString& text, const QString& name, std::vector<T>& chosen, const T& value)
{
    QCheckBox* box = checkBox(text, qPrintable(name), contains(chosen, value));
    QObject::connect(box, &QCheckBox::toggled, box, [&chosen, value](bool checked) {
        std::erase(chosen, value);
        if (checked)
            chosen.push_back(value);
    });
    return box;
}

QCheckBox* flagBox(const QString& text, const char* name, bool& flag)
{
    QCheckBox* box = checkBox(text, name, flag);
    QObject::connect(box, &QCheckBox::toggled, box, [&flag](bool checked) { flag = checked; });
    return box;
}

template <class Enum>
QComboBox* enumChoice(const char* name, Enum& value)
{
    QComboBox* choice = comboBox(name, allLabelsOf<Enum>(), static_cast<int>(value));
    QObject::connect(choice, &QComboBox::currentIndexChanged, choice,
                     [&value](int index) { value = static_cast<Enum>(index); });
    return choice;
}

QSpinBox* numberField(const char* name, int lowest, int highest, int value, const std::function<void(int)>& apply)
{
    QSpinBox* field = spinBox(name, lowest, highest, value);
    QObject::connect(field, &QSpinBox::valueChanged, field, apply);
    return field;
}

void editSettings(QWidget* parent, StudyPlan& plan)
{
    FormDialog dialog(parent, "settingsDialog", tr("The models' settings"), tr("Save"));
    dialog.add(label(tr("A setting that you change is also kept out of tuning. Distances: euclidean, manhattan, "
                        "minkowski, cosine. Weights: "
                        "uniform, distance. Kernels: linear, gaussian, polynomial. A depth of 0 has no limit."),
                     Tone::Muted));
    std::vector<std::pair<const Learner*, const QLineEdit*>> fields;
    for (const std::string& model : plan.models) {
        const Learner& learner = learnerNamed(model);
        if (learner.defaults.values.empty())
            continue;
        QLineEdit* field =
            dialog.add(tr(learner.label), lineEdit(model.c_str(), toQt(plan.settingsOf(learner).describe())));
        field->setMinimumWidth(600);
        fields.emplace_back(&learner, field);
    }
    dialog.run([&] {
        StudyPlan edited = plan;
        edited.settings.clear();
        for (const auto& [learner, field] : fields) {
            const QStringList presets = toQt(edited.settingsOf(*learner).describe()).split(u", "_s);
            for (const QString& assignment : field->text().remove(u' ').split(u',', Qt::SkipEmptyParts))
                if (!presets.contains(assignment))
                    edited.set(toQt(learner->id) + u'.' + assignment);
        }
        plan.settings = edited.settings;
    });
}

/// A field for each predictor: its reference category, or its units.
void editCodings(QWidget* parent, StudyPlan& plan, const std::shared_ptr<const Cohort>& cohort)
{
    constexpr int rowsInColumn = 12, mostFields = 36;
    if (!cohort)
        fail(ErrorKind::BadInput, tr("Open the data and choose its outcome first."));
    const Dataset& data = cohort->data;
    const auto defaults = codingsOf(data, {}), current = codingsOf(data, codingsThatFit(data, plan.codings));
    FormDialog dialog(parent, "codingsDialog", tr("Reference categories and units of the odds ratios"), tr("Save"));
    std::vector<std::function<QString()>> changes;
    for (int f = 0; f < std::min(sizeOf(data.features), mostFields); ++f) {
        if (f > 0 && f % rowsInColumn == 0)
            dialog.nextColumn();
        const QString name = toQt(data.features[f].name);
        const QByteArray fieldName = "coding_" + name.toUtf8();
        if (data.features[f].isCategory()) {
            QComboBox* choice = dialog.add(name, comboBox(fieldName.constData()));
            for (const std::string& category : data.features[f].categories)
                choice->addItem(toQt(category));
            choice->setCurrentIndex(current[f].reference);
            changes.emplace_back(
                [=] { return choice->currentIndex() == 0 ? QString() : name + u'=' + choice->currentText(); });
        } else {
            const QLineEdit* units = dialog.add(name, lineEdit(fieldName.constData(), plainNumber(current[f].unit)));
            changes.emplace_back([=, usual = plainNumber(defaults[f].unit)] {
                return units->text() == usual ? QString() : name + u'=' + units->text().replace(u',', u'.');
            });
        }
    }
    dialog.run([&] {
        QStringList codings;
        for (const auto& change : changes)
            codings << change();
        codings.removeAll(QString());
        codingsOf(data, codings);
        plan.codings = codings;
    });
}

} // namespace

RunTab::RunTab(Workbench& bench) : m_bench(bench), m_area(new QScrollArea)
{
    m_area->setAccessibleName(tr("Options"));
    m_area->setWidgetResizable(true);
    fill(this, column({m_area}));
    showPlan();
    connect(&bench, &Workbench::planChanged, this, &RunTab::showPlan);
}

void RunTab::showPlan()
{
    StudyPlan& plan = m_bench.setup.plan;
    auto* learners = new QGridLayout;
    for (const Learner& learner : knownLearners())
        learners->addWidget(membershipBox(nico::tr(learner.label), u"model_"_s + toQt(learner.id), plan.models,
                                          std::string(learner.id)),
                            learners->count() / 2, learners->count() % 2);
    auto* models = column(
        {heading(tr("Models"), 15), learners, flagBox(tr("Tune inside the training data"), "tune", plan.tune),
         row({button(tr("Settings…"), "modelSettings", [this, &plan] { editSettings(this, plan); }),
              button(tr("Odds ratios…"), "codings", [this, &plan] { editCodings(this, plan, m_bench.preview.cohort); }),
              stretch})});
    auto* preparation =
        column({heading(tr("Inside each fold"), 15),
                flagBox(tr("Remove outliers by IQR"), "removeOutliers", plan.removeOutliers),
                captioned(tr("Selection"), enumChoice("selection", plan.selection)),
                membershipBox(tr("Without PCA"), u"pca_off"_s, plan.pca, false),
                membershipBox(tr("With PCA, keeping 99% of the variance"), u"pca_on"_s, plan.pca, true)});
    for (const Balance balance : valuesOf<Balance>())
        preparation->addWidget(
            membershipBox(labelOf(balance), u"balance_"_s + qtNameOf(balance), plan.balances, balance));
    QSpinBox* prevalence = numberField(
        "prevalence", 0, 99, static_cast<int>(std::lround(100 * plan.prevalence.value_or(0))),
        [&plan](int percent) { plan.prevalence = percent > 0 ? std::optional(percent / 100.0) : std::nullopt; });
    prevalence->setSpecialValueText(tr("As in the cohort"));
    auto* evaluation =
        column({heading(tr("Evaluation"), 15), captioned(tr("Split by person"), enumChoice("scheme", plan.scheme)),
                row({captioned(tr("Folds"), numberField("folds", 2, maxFolds, plan.folds,
                                                        [&plan](int folds) { plan.folds = folds; })),
                     captioned(tr("Seed"), numberField("seed", 0, INT_MAX, static_cast<int>(plan.seed),
                                                       [&plan](int seed) { plan.seed = seed; }))}),
                captioned(tr("Prevalence for adjusted accuracy (%)"), prevalence),
                flagBox(tr("Also run the paper protocol"), "paperProtocol", plan.paperProtocol)});
    auto* cards = row({});
    for (QBoxLayout* group : {models, preparation, evaluation}) {
        group->addStretch();
        cards->addWidget(card(group), 1);
    }
    m_area->setWidget(holding(
        column({cards,
                label(tr("After %1, whose predictors were %2.").arg(plan.preset->paper, plan.preset->paperPredictors),
                      Tone::Muted),
                stretch})));
}

} // namespace nico
