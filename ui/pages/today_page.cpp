#include "ui/pages/today_page.h"

#include "core/base/text/dates.h"
#include "core/store/rows/patients.h"
#include "ui/pages/patients/care_dialogs.h"
#include "ui/pages/patients/patient_dialogs.h"
#include "ui/pages/patients/visit_dialog.h"
#include "ui/reports/patients/worklist_content.h"

#include <QApplication>

namespace nico {
namespace {

constexpr int actionColumn = 4, callColumn = 5;

QString actionOf(Errand::Kind kind)
{
    return PerValue<Errand::Kind, QString>{
        {tr("See the alert"), tr("Start the visit"), tr("Book again"), tr("Follow up"), tr("See the plan")}}[kind];
}

} // namespace

TodayPage::TodayPage(Desk& desk)
    : Page(desk), m_title(heading({})),
      m_firstSteps(label(tr("The clinic has no patients yet. Choose New patient, or import a list under Patients."),
                         Tone::Note)),
      m_loading(this)
{
    m_firstSteps->hide();
    auto* lists = column({m_firstSteps}, 8);
    constexpr PerValue<Errand::Kind, const char*> names{
        {"openAlerts", "appointments", "missed", "followUps", "offPlan"}};
    for (const Errand::Kind kind : valuesOf<Errand::Kind>()) {
        Worklist& list = m_lists[kind] = {heading(titleOf(kind), 16), new GridView(names[kind], titleOf(kind)),
                                          label(whenNoneOf(kind), Tone::Muted)};
        list.view->setCursor(Qt::PointingHandCursor);
        list.view->setLinksFrom(actionColumn);
        for (QWidget* part : std::initializer_list<QWidget*>{list.title, list.view, list.whenEmpty}) {
            lists->addWidget(part);
            part->setVisible(false);
        }
        lists->addSpacing(8);
        connect(list.view, &GridView::cellChosen, this, [this, &list](int row, int column) {
            guarded(this, [&] { act(Errand(list.errands[row]), column == callColumn); });
        });
    }
    lists->addStretch();
    const auto addPatient = [this, &desk] {
        if (const Id added = editPatient(this, desk, {}))
            emit desk.patientWanted(added);
    };
    fill(this, column({row({{m_title, 1},
                            button(tr("New patient…"), "newPatient", addPatient),
                            button(
                                tr("Record a session"), "recordSession", [&desk] { emit desk.recordingWanted(0); },
                                ButtonKind::Primary)}),
                       scrolling(lists)},
                      16));
    connect(&desk, &Desk::aloneWanted, &m_loading, &BackgroundTask::abandon);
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
    m_firstSteps->setVisible(patientCount(clinic()) == 0);
    m_loading.start([this, store = desk().clinicForTask()](const Progress& progress) {
        return [this, errands = errandsForToday(*store, progress)] { showErrands(errands); };
    });
}

void TodayPage::showErrands(const std::vector<Errand>& errands)
{
    for (const Errand::Kind kind : valuesOf<Errand::Kind>()) {
        Worklist& list = m_lists[kind];
        list.errands = errandsOfKind(errands, kind);
        Grid grid = errandGrid(list.errands, kind);
        grid.header << QString() << QString();
        grid.textColumns = sizeOf(grid.header);
        grid.columnShares = {0.16, 0.34, 0.115, 0.15, 0.125, 0.11};
        for (int r = 0; r < sizeOf(grid.rows); ++r)
            grid.rows[r] << actionOf(kind) << (list.errands[r].allowsContact ? tr("Log a call") : QString());
        list.title->setText(grid.rows.empty() ? titleOf(kind)
                                              : u"%1 (%2)"_s.arg(titleOf(kind), formatNumber(sizeOf(grid.rows))));
        list.title->show();
        list.view->setHidden(grid.rows.empty());
        list.whenEmpty->setVisible(grid.rows.empty());
        list.view->setGrid(std::move(grid));
        list.view->fitToRows(12);
    }
}

void TodayPage::act(const Errand& errand, bool logsCall)
{
    if (logsCall && errand.allowsContact)
        return askToLogCall(this, desk(), errand.patient);
    if (errand.kind == Errand::Kind::Missed)
        return askForAppointment(this, desk(), errand.patient);
    emit desk().patientWanted(errand.patient, errand.source.session);
    if (errand.kind == Errand::Kind::OffPlan)
        emit desk().planWanted();
    else if (errand.source.session == 0)
        emit desk().overviewWanted();
    if (errand.kind == Errand::Kind::Appointment || errand.kind == Errand::Kind::FollowUp)
        editVisit(this, desk(), {.patient = errand.patient});
}

} // namespace nico
