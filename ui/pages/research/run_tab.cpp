#include "ui/pages/research/run_tab.h"

namespace nico {
namespace {

/// A box that keeps `value` in or out of `chosen`.
template <class T>
QCheckBox* membershipBox(const QString& text, const QString& name, std::vector<T>& chosen, const T& value)
{
    QCheckBox* box = checkBox(text, name.toUtf8().constData(), contains(chosen, value));
    QObject::connect(box, &QCheckBox::toggled, box, [&chosen, value](bool checked) {
        std::erase(chosen, value);
        if (checked)
            chosen.push_back(value);
    });
    return box;
}

} // namespace

RunTab::RunTab(Workbench& bench)
{
    StudyPlan& plan = bench.plan;
    auto *models = column({heading(tr("Models"), 15)}), *balances = column({heading(tr("Balancing"), 15)});
    for (const Learner& learner : knownLearners())
        models->addWidget(membershipBox(nico::tr(learner.label), u"model_"_s + toQt(learner.id), plan.models,
                                        std::string(learner.id)));
    for (const Balance balance : valuesOf<Balance>())
        balances->addWidget(membershipBox(labelOf(balance), u"balance_"_s + qtNameOf(balance), plan.balances, balance));
    QCheckBox* paper = checkBox(tr("Also run the paper protocol"), "paperProtocol", plan.paperProtocol);
    connect(paper, &QCheckBox::toggled, this, [&plan](bool checked) { plan.paperProtocol = checked; });
    QSpinBox* seed = spinBox("seed", 0, INT_MAX, static_cast<int>(plan.seed));
    connect(seed, &QSpinBox::valueChanged, this, [&plan](int value) { plan.seed = value; });
    auto* others = column({heading(tr("PCA"), 15), membershipBox(tr("Without"), u"pca_off"_s, plan.pca, false),
                           membershipBox(tr("With, keeping 99% of the variance"), u"pca_on"_s, plan.pca, true),
                           heading(tr("Evaluation"), 15), paper, captioned(tr("Seed"), seed)});
    auto* cards = row({});
    for (QBoxLayout* group : {models, balances, others}) {
        group->addStretch();
        cards->addWidget(card(group), 1);
    }
    fill(this, column({cards, stretch}));
}

} // namespace nico
