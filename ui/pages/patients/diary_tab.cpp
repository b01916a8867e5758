#include "ui/pages/patients/diary_tab.h"

#include "core/base/text/dates.h"
#include "core/records/plans/diary_entry.h"
#include "core/store/rows/diaries.h"
#include "core/store/rows/patients.h"
#include "core/study/diaries/diary_set.h"
#include "core/table/readers/read_table.h"
#include "ui/reports/patients/plan_content.h"
#include "ui/widgets/form_dialog.h"

#include <QClipboard>
#include <QGuiApplication>

namespace nico {

DiaryTab::DiaryTab(Desk& desk)
    : PatientTab(desk), m_calendar(new DiaryCalendar), m_chart(new DocumentView("diaryChart"))
{
    m_calendar->store = [this](const std::vector<DayCount>& entries) {
        bool stored = false;
        guarded(this, [&] { stored = store(entries); });
        return stored;
    };
    onSignal(m_calendar, &DiaryCalendar::pasteWanted, this, [this] { paste(); });
    const auto saveBlankWeek = [this, &desk] { desk.show(this, blankWeek(clinic(), patient()), u"diary"_s); };
    fill(this, column({row({button(tr("Recalled amount…"), "recallDiary", [this] { enterRecalled(); }),
                            button(tr("Paste"), "pasteDiary", [this] { paste(); }),
                            button(tr("Import a file…"), "importDiary", [this] { importFile(); }), stretch,
                            button(tr("Blank week"), "blankWeek", saveBlankWeek)},
                           8),
                       m_calendar,
                       label(tr("Type a count and press Enter. Enter alone skips a day; Delete clears one. An empty "
                                "day is not a zero."),
                             Tone::Muted),
                       {m_chart, 1}},
                      6));
    layout()->setContentsMargins(0, 10, 0, 0);
    setFocusProxy(m_calendar);
}

void DiaryTab::refresh()
{
    m_tracking = Tracking::load(clinic(), patient());
    m_calendar->setTracking(m_tracking);
    m_chart->setBlocks({m_tracking.diary.empty()
                            ? Block(Paragraph{tr("The forecast appears with the first entry."), Tone::Muted})
                            : trackingChart(m_tracking, 230)});
}

bool DiaryTab::store(const std::vector<DayCount>& entries)
{
    const Id patient = m_tracking.patient;
    const QString doubts = describeDoubts(m_tracking.diary, entries, entries.size() > 1);
    if (!doubts.isEmpty() && !confirmWhileTyping(this, doubts, tr("It is &right")))
        return false;
    saveDiary(clinic(), patient, entries);
    emit desk().changed();
    return true;
}

void DiaryTab::paste()
{
    const auto entries = parseCounts(QGuiApplication::clipboard()->text(), m_calendar->currentDate());
    if (store(entries))
        m_calendar->goTo(entries.back().day + 1);
}

void DiaryTab::importFile()
{
    const QString path = askWhichFile(this, tr("Import a diary"), tableFileFilter());
    if (path.isEmpty())
        return;
    const DiarySet set = diariesIn(fileSource(path));
    QDate firstDay;
    if (!set.hasDates && !askForText(this, tr("Import a diary"), tr("This file numbers its days."), tr("Date of day 1"),
                                     tr("Import"), [&](const QString& typed) { firstDay = parseDate(typed); }))
        return;
    const CountSeries entries = set.forPatient(clinic(), loadPatient(clinic(), m_tracking.patient).code, firstDay);
    if (store(entries))
        m_calendar->goTo(entries.back().day);
}

void DiaryTab::enterRecalled()
{
    FormDialog form(this, "recalledForm", tr("Recalled amount"), tr("Save"));
    form.add(label(tr("For days on which the patient kept no count. It fills only those, is shown with ≈, and counts "
                      "for less in the forecast."),
                   Tone::Muted));
    const QLineEdit* count = form.add(tr("About so many a day"), lineEdit("recalledCount"));
    const QLineEdit* first = form.add(tr("From"), lineEdit("recalledFrom", formatDate(today().addDays(-7))));
    const QLineEdit* last = form.add(tr("Until"), lineEdit("recalledTo", formatDate(today().addDays(-1))));
    form.run([&] {
        if (!store(recalledDays(parseCount(count->text()), parseDate(first->text()), parseDate(last->text()))))
            fail(ErrorKind::BadInput, tr("Correct the number, or cancel."));
    });
}

} // namespace nico
