#include "ui/pages/today_page.h"

#include "core/base/text/dates.h"
#include "ui/pages/patients/care_dialogs.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/pages/patients/visit_dialog.h"
#include "ui/reports/patients/worklist_content.h"

#include <QApplication>

namespace nico {
namespace {

constexpr int actionColumn = 5, callColumn = 6;

QString actionOf(WorklistItem::Kind kind)
{
    return PerValue<WorklistItem::Kind, QString>{
        {tr("See the alert"), tr("Start the visit"), tr("Book again"), tr("Follow up"), tr("See the plan")}}[kind];
}

} // namespace

TodayPage::TodayPage(Desk& desk)
    : Page(desk), m_title(heading({})),
      m_firstSteps(
          label(tr("The clinic has no patients yet. Choose New patient, or import a list under Patients."), Tone::Note))
{
    m_firstSteps->hide();
    // The alerts stay in sight while the other lists scroll.
    auto* alerts = column({m_firstSteps}, 8);
    auto* lists = column({}, 8);
    constexpr PerValue<WorklistItem::Kind, const char*> names{
        {"openAlerts", "appointments", "missed", "followUps", "offPlan"}};
    for (const WorklistItem::Kind kind : valuesOf<WorklistItem::Kind>()) {
        Worklist& list = m_lists[kind] = {heading(titleOf(kind), 16), new GridView(names[kind], titleOf(kind)),
                                          label(whenNoneOf(kind), Tone::Muted)};
        list.view->setCursor(Qt::PointingHandCursor);
        list.view->setLinksFrom(actionColumn);
        const bool isAlert = kind == WorklistItem::Kind::Alert;
        if (isAlert)
            list.view->setTone(Tone::Alert);
        for (QWidget* part : std::initializer_list<QWidget*>{list.title, list.view, list.whenEmpty}) {
            (isAlert ? alerts : lists)->addWidget(part);
            part->setVisible(false);
        }
        lists->addSpacing(isAlert ? 0 : 8);
        connect(list.view, &GridView::cellChosen, this, [this, &list](int row, int column) {
            guarded(this, [&] { act(WorklistItem(list.items[row]), column == callColumn); });
        });
    }
    lists->addStretch();
    const auto addPatient = [this, &desk] {
        if (const Id added = editPatient(this, desk, {}))
            emit desk.patientWanted(added);
    };
    setContent(column({row({{m_title, 1},
                            button(tr("New patient…"), "newPatient", addPatient),
                            button(
                                tr("Record a session"), "recordSession", [&desk] { emit desk.recordingWanted(0); },
                                ButtonKind::Primary)}),
                       alerts,
                       {scrolling(lists), 1}},
                      16));

    m_midnightWatch.callOnTimeout(this, [this] {
        if (m_shownDay != today() && !QApplication::activeModalWidget())
            refreshIfShown();
    });
    m_midnightWatch.start(std::chrono::minutes(1));
}

void TodayPage::refresh()
{
    m_shownDay = today();
    m_title->setText(tr("Today, %1").arg(formatDate(m_shownDay)));
    load(viewToday, [this](const TodayView& view) {
        m_firstSteps->setHidden(view.hasPatients);
        showItems(view.items);
    });
}

void TodayPage::showItems(const std::vector<WorklistItem>& items)
{
    for (const WorklistItem::Kind kind : valuesOf<WorklistItem::Kind>()) {
        Worklist& list = m_lists[kind];
        list.items = itemsOfKind(items, kind);
        Grid grid = worklistGrid(list.items, kind);
        grid.header << QString() << QString();
        grid.textColumns = sizeOf(grid.header);
        grid.columnShares = {0.135, 0.14, 0.3, 0.105, 0.135, 0.1, 0.085};
        grid.wraps = kind == WorklistItem::Kind::Alert;
        for (int r = 0; r < sizeOf(grid.rows); ++r)
            grid.rows[r] << actionOf(kind) << (list.items[r].allowsContact ? tr("Log a call") : QString());
        list.title->setText(grid.rows.empty() ? titleOf(kind)
                                              : u"%1 (%2)"_s.arg(titleOf(kind), formatNumber(sizeOf(grid.rows))));
        list.title->show();
        list.view->setHidden(grid.rows.empty());
        list.whenEmpty->setVisible(grid.rows.empty());
        list.view->setGrid(std::move(grid));
        list.view->fitToRows(kind == WorklistItem::Kind::Alert ? 9 : 12);
    }
}

void TodayPage::act(const WorklistItem& item, bool logsCall)
{
    if (logsCall && item.allowsContact)
        return askToLogCall(this, desk(), item.patient);
    if (item.kind == WorklistItem::Kind::Missed)
        return askForAppointment(this, desk(), item.patient);
    emit desk().patientWanted(item.patient, item.source.session);
    if (item.kind == WorklistItem::Kind::OffPlan)
        emit desk().planWanted();
    else if (item.source.session == 0)
        emit desk().overviewWanted();
    if (item.kind == WorklistItem::Kind::Appointment || item.kind == WorklistItem::Kind::FollowUp)
        editVisit(this, desk(), item.patient);
}

} // namespace nico
