#include "core/base/text/dates.h"
#include "core/records/plans/tracking.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"

#include <QClipboard>

namespace nico::test {

class DiaryTest : public QObject {
    Q_OBJECT

    static QString countsIn(const TestClinic& store)
    {
        QStringList entries;
        for (const DayCount& entry : recordOf(*store, store.patient).tracking.diary)
            entries
                << u"%1:%2%3"_s.arg(dateOf(entry.day).day()).arg(entry.recalled ? u"~"_s : QString()).arg(entry.count);
        return entries.join(u' ');
    }

private slots:
    void init() { setClock(QDate(2024, 3, 20).startOfDay().addSecs(36000)); }
    void cleanup() { setClock({}); }

    void aNurseEntersADiaryMakesAPlanAndPrintsIt()
    {
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Diary"_s);
        QWidget* calendar = &user.find("diaryCalendar");
        QTest::keyClick(calendar, Qt::Key_Up);
        QTest::keyClicks(calendar, u"18 20  0 "_s);
        user.expect("question", [&] {
            VERIFY_CONTAINS(user.text(), "99 on 10 Mar 2024");
            QWidget* question = QApplication::activeModalWidget();
            QTest::keyClicks(question, u"18 "_s);
            QTest::keyClick(question, Qt::Key_Return);
            QVERIFY(question->isVisible());
            QTest::keyClick(question, Qt::Key_Escape);
        });
        QTest::keyClicks(calendar, u"99 19 27"_s);
        QTest::keyClick(calendar, Qt::Key_Backspace);
        QTest::keyClicks(calendar, u"2"_s);
        QTest::keyClick(calendar, Qt::Key_Tab);
        QGuiApplication::clipboard()->setText(u"17\n\n21\n"_s);
        QTest::keyClick(calendar, Qt::Key_V, Qt::ControlModifier);
        QTest::keyClicks(calendar, u"23"_s);
        user.choose("patientTabs", u"Overview"_s);
        QCOMPARE(countsIn(store), u"6:18 7:20 9:0 10:19 11:22 12:17 14:21 15:23"_s);

        user.choose("patientTabs", u"Diary"_s);
        user.expectForm("recalledForm", {{"recalledCount", u"20"_s}, {"recalledTo", u"16 Mar 2024"_s}});
        user.click("recallDiary");
        user.expectFile(store.write("diary.csv", "Date;Cigarettes\n18.03.2024;19\n19.03.2024;18\n"));
        user.expectForm("readingDialog");
        user.click("importDiary");
        QTest::keyClick(calendar, Qt::Key_Delete);
        user.awaitPages();
        VERIFY_CONTAINS(countsIn(store) + u'.', "12:17 13:~20 14:21 15:23 16:~20 18:19.");
        user.snap("diary");
        user.expectPdf(store.path("blank.pdf"));
        user.click("blankWeek");
        VERIFY_CONTAINS(textOfPdf(store.path("blank.pdf")), "Thu 21 Mar");

        user.choose("patientTabs", u"Plan"_s);
        user.expect("planForm", [&] {
            VERIFY_CONTAINS(user.text(), "better evidence");
            user.choose("planKind", u"own rate"_s);
            user.type("quitDate", u"1 May 2024"_s);
            user.snap("plan-form");
            user.click("accept");
        });
        user.click("makePlan");
        VERIFY_CONTAINS(user.text(), "Zero expected at this pace");
        user.expectPdf(store.path("handout.pdf"));
        user.click("handout");
        VERIFY_CONTAINS(textOfPdf(store.path("handout.pdf")), "Wednesday 1 May 2024");

        user.returnOn(today().addDays(7));
        user.choose("patientTabs", u"Diary"_s);
        QTest::keyClick(calendar, Qt::Key_Right);
        QTest::keyClicks(calendar, u"22 25 24 26 24 25 23 21 7 "_s);
        user.awaitPages();
        VERIFY_CONTAINS(countsIn(store) + u'.', "26:23 27:21.");
        user.click("goToday");
        VERIFY_CONTAINS(user.find<GridView>("offPlan").grid().rows.at(0).at(2), "Drifting from the plan");
    }

    void theDemoShowsPlansAndBacktestsItsDiaries()
    {
        WindowDriver user;
        user.openDemo();
        user.snap("today");
        auto& offPlan = user.find<GridView>("offPlan");
        QTest::mouseClick(offPlan.viewport(), Qt::LeftButton, {},
                          offPlan.visualRect(offPlan.model()->index(offPlan.model()->rowCount() - 1, 0)).center());
        QVERIFY(user.shows("issueWeek"));
        VERIFY_CONTAINS(user.text(), "How the issued weeks turned out");
        user.snap("plan");
        user.choose("patientTabs", u"Diary"_s);
        user.snap("diary-demo");

        user.click("goResearch");
        user.choose("researchTabs", u"Diary forecasts"_s);
        user.choose("backtestDesign", u"Paper C"_s);
        user.click("clinicDiaries");
        QTRY_VERIFY(user.text().contains(u"first 56 days forecast the next 28"));
        VERIFY_CONTAINS(user.text(), "SIMULATED");
        user.snap("backtest");
    }
};

NICO_SUITE(DiaryTest)

} // namespace nico::test

#include "diary_test.moc"
