#include "ui/pages/patients/diary_tab.h"

#include "core/base/text/dates.h"
#include "core/clinic/commands/diary.h"
#include "core/records/plans/diary_entry.h"
#include "core/study/diaries/diary_import.h"
#include "core/table/readers/read_table.h"
#include "ui/desk/import_memory.h"
#include "ui/reports/letterhead.h"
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
        guarded(this, [&] { stored = storeTyped(entries); });
        return stored;
    };
    onSignal(m_calendar, &DiaryCalendar::pasteWanted, this, [this] { paste(); });
    const auto saveBlankWeek = [this, &desk] {
        desk.show(this,
                  blankWeek(desk.fetch(this, [id = patient()](Clinic& clinic) { return viewBlankWeek(clinic, id); })),
                  u"diary"_s);
    };
    QWidget* actions = holding(row({button(tr("Recalled amount…"), "recallDiary", [this] { enterRecalled(); }),
                                    button(tr("Paste"), "pasteDiary", [this] { paste(); }),
                                    button(tr("Import a file…"), "importDiary", [this] { importFile(); }), stretch,
                                    button(tr("Blank week"), "blankWeek", saveBlankWeek)},
                                   8));
    QLabel* hint = label(
        tr("Type a count and press Enter. Enter alone skips a day; Delete clears one. An empty day is not a zero."),
        Tone::Muted);
    setContent(column({desk.unlessResearchCopy(actions), m_calendar, desk.unlessResearchCopy(hint), {m_chart, 1}}, 6));
    setFocusProxy(m_calendar);
}

void DiaryTab::showChart()
{
    m_patient = record().patient;
    m_tracking = record().tracking;
    m_calendar->setTracking(m_tracking);
    m_chart->setBlocks({m_tracking.diary.empty()
                            ? Block(Paragraph{tr("The forecast appears with the first entry."), Tone::Muted})
                            : trackingChart(m_tracking, 230)});
}

// The next day's digits are already coming, so this neither waits for the clinic nor lets its question come late.
bool DiaryTab::storeTyped(const std::vector<DayCount>& entries)
{
    for (const DayCount& entry : entries)
        checkDiaryEntry(entry, m_patient);
    const Confirmations questions = questionsOnEntries(m_tracking.diary, entries, Overwrite::Seen);
    for (const Confirmation& one : questions)
        if (!confirmWhileTyping(this, one.question, one.goOn))
            return false;
    desk().submit(
        this,
        [entries, patient = m_patient.id](Clinic& clinic) { saveDiary(clinic, patient, entries, Overwrite::Seen); },
        questions);
    return true;
}

void DiaryTab::store(Id patient, const std::vector<DayCount>& entries)
{
    const Overwrite overwrite = entries.size() == 1 ? Overwrite::Seen : Overwrite::Ask;
    desk().run(this, [&](Clinic& clinic) { saveDiary(clinic, patient, entries, overwrite); });
}

void DiaryTab::paste()
{
    const auto entries = parseCounts(QGuiApplication::clipboard()->text(), m_calendar->currentDate());
    store(m_patient.id, entries);
    m_calendar->goTo(entries.back().day + 1);
}

void DiaryTab::importFile()
{
    const Patient patient = m_patient;
    const QString path = askWhichFile(this, tr("Import a diary"), tableFileFilter());
    if (path.isEmpty())
        return;
    DiarySet set;
    askHowToRead(this, path, diaryImport(set, DiaryOwner{patient.code, patient.name, desk().clinic().isDemo}),
                 {.title = tr("Import a diary"),
                  .subtitle = namedPatientLine(patient),
                  .acceptText = tr("Import"),
                  .memory = importMemoryOf(this, desk()),
                  .store = [&](QWidget* form) {
                      desk().run(form, [&](Clinic& clinic) { saveDiary(clinic, patient.id, set.diaries.front()); });
                  }});
    m_calendar->goTo(set.diaries.front().back().day);
}

void DiaryTab::enterRecalled()
{
    FormDialog form(this, "recalledForm", tr("Recalled amount"), tr("Save"));
    form.setSubtitle(namedPatientLine(m_patient));
    form.add(label(tr("For days on which the patient kept no count. It fills only those, is shown with ≈, and counts "
                      "for less in the forecast."),
                   Tone::Muted));
    const QLineEdit* count = form.add(tr("About so many a day"), lineEdit("recalledCount"));
    const QLineEdit* first = form.add(tr("From"), lineEdit("recalledFrom", formatDate(today().addDays(-7))));
    const QLineEdit* last = form.add(tr("Until"), lineEdit("recalledTo", formatDate(today().addDays(-1))));
    form.run([&, patient = m_patient.id] {
        store(patient, recalledDays(parseCount(count->text()), parseDate(first->text()), parseDate(last->text())));
    });
}

} // namespace nico
