#include "ui/pages/patients/plan_tab.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/attempts.h"
#include "ui/pages/patients/care_dialogs.h"
#include "ui/reports/letterhead.h"
#include "ui/reports/patients/plan_content.h"
#include "ui/widgets/form_dialog.h"

namespace nico {

PlanTab::PlanTab(Desk& desk)
    : PatientTab(desk), m_make(button(
                            tr("Make a plan…"), "makePlan", [this] { editPlan(); }, ButtonKind::Primary)),
      m_view(new DocumentView("plan"))
{
    const auto issue = [this, &desk] { desk.run(this, [id = patient()](Clinic& clinic) { issueWeek(clinic, id); }); };
    const auto saveHandout = [this, &desk, issue] {
        if (const auto offer = record().tracking.offerOfNextWeek();
            offer && confirm(this, offer->question, offer->goOn))
            issue();
        desk.show(this, handout(desk.fetch(this, [id = patient()](Clinic& clinic) { return viewHandout(clinic, id); })),
                  u"handout"_s);
    };
    m_running = holding(row({button(tr("Issue the next week"), "issueWeek", issue, ButtonKind::Primary),
                             button(tr("Handout"), "handout", saveHandout), stretch,
                             button(tr("Change the plan…"), "changePlan", [this] { editPlan(); }),
                             button(tr("End it…"), "endPlan", [this] { endCurrentPlan(); })},
                            8));
    setContent(
        column({desk.unlessResearchCopy(holding(row({m_make, {m_running, 1000}, stretch}, 0))), {m_view, 1}}, 6));
}

void PlanTab::showChart()
{

    m_make->setVisible(!record().tracking.plan());
    m_running->setVisible(record().tracking.plan());
    m_view->setBlocks(planBlocks(record()));
}

void PlanTab::editPlan()
{
    const Plan shown = record().tracking.plan() ? *record().tracking.plan() : Plan{};
    FormDialog form(this, "planForm", tr("Plan"), tr("Save and issue a week"));
    form.setSubtitle(namedPatientLine(record().patient));
    const QComboBox* kind =
        form.add(tr("Way to stop"), comboBox("planKind", allLabelsOf<PlanKind>(), static_cast<int>(shown.kind)));
    QLabel* explanation = form.add(label({}, Tone::Muted));
    const Episode* episode = record().episodeOn(today());
    const QLineEdit* quitDate = form.add(tr("Quit date"), quitDateEdit(episode ? episode->attempt.quitDate : QDate()));
    QSpinBox* level = form.add(
        tr("Starting level (a day)"),
        spinBox("startLevel", 1, maxPerDay, shown.cutsDown() ? shown.startLevel : record().tracking.usualLevel()));
    QSpinBox* cut = form.add(tr("Weekly cut (%)"), spinBox("weeklyCut", 5, 50, qRound(100 * (1 - shown.share))));
    const PerValue<PlanKind, QString> explanations{
        {tr("No limits before the quit date, and none smoked from then on. This has the better evidence."),
         tr("Each week's limits are a fixed share of what the patient smokes, until the quit date."),
         tr("The weekly cut is learned from what the patient manages, until the quit date.")}};
    const auto chosen = [kind] { return static_cast<PlanKind>(kind->currentIndex()); };
    const auto showKind = [&] {
        explanation->setText(explanations[chosen()]);
        level->setEnabled(chosen() != PlanKind::QuitDate);
        cut->setEnabled(chosen() == PlanKind::FixedShare);
    };
    connect(kind, &QComboBox::currentIndexChanged, &form, showKind);
    showKind();
    form.run([&, id = patient()] {
        const Plan plan{.patient = id,
                        .kind = chosen(),
                        .quitDate = parseDate(withYear(quitDate->text())),
                        .share = (100 - cut->value()) / 100.0,
                        .startLevel = level->value()};
        desk().run(&form, [&](Clinic& clinic) { startPlan(clinic, plan); });
    });
}

void PlanTab::endCurrentPlan()
{
    const Plan plan = record().tracking.requirePlan();
    askForText(this, tr("End the plan"),
               tr("It stays on file with your reason. No more limits are set, and the patient is no longer flagged."),
               tr("Reason"), tr("End the plan"), [&](const QString& reason) {
                   desk().run(this, [&](Clinic& clinic) { endPlan(clinic, plan, reason); });
               });
}

} // namespace nico
