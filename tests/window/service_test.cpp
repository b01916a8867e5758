#include "core/records/care/visit_rules.h"
#include "core/table/readers/read_table.h"
#include "tests/support/pty_device.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"
#include "ui/widgets/grid_view.h"

#include <QClipboard>
#include <QDialog>
#include <QTabWidget>

namespace nico::test {

class ServiceTest : public QObject {
    Q_OBJECT

    static void returnOn(WindowDriver& user, QDate day)
    {
        user.returnOn(day);
        user.click("goPatients");
        user.click("goToday");
    }

    static void takeIntake(WindowDriver& user)
    {
        user.expect("intakeDialog", [&] {
            for (const auto& [name, value] : {std::pair("cigarettes_per_day", "15"),
                                              {"years_smoked", "40"},
                                              {"age_started_smoking", "16"},
                                              {"drinking_days_per_year", "52"},
                                              {"sleep_hours", "6,5"},
                                              {"anxious_days", "4"}})
                user.type(name, toQt(value));
            for (const char* answer : {"copd1", "hypertension1", "diabetes0", "exercise0", "depressed_mood_2wk0"})
                user.click(answer);
            for (const auto& [name, value] :
                 {std::pair("self_rated_health", "Fair"), {"education", "Finished"}, {"marital_status", "Married"}})
                user.choose(name, toQt(value));
            user.snap("intakeDialog");
            user.click("accept");
        });
        user.click("takeIntake");
    }

private slots:
    void onePatientFromIntakeToTheYearsFollowUp()
    {
        const QDate quit(2024, 2, 5);
        const FakeClock clock(quit.addDays(-7));
        const TestClinic store;
        // Beside her: one who is lost, one whose CO is just too high on the last day, and two just outside the period.
        for (const auto& [code, days] : {std::pair(u"L"_s, -35), {u"C"_s, 0}, {u"before"_s, -36}, {u"after"_s, 56}})
            setQuitDate(*store, store.addPatient(code, code), quit.addDays(days), {});
        WindowDriver user;
        user.logIn(store->folder());
        user.expect("patientDialog", [&] {
            for (const auto& [name, value] :
                 {std::pair("name", "Ada Marsh"), {"born", "1965-04-02"}, {"phone", "0123 456"}, {"doctor", "Dr Fenn"}})
                user.type(name, toQt(value));
            user.choose("sex", u"Female"_s);
            user.click("allowsContact");
            user.click("accept");
        });
        user.click("newPatient");
        takeIntake(user);
        user.see(u"Chance of still smoking, with COPD"_s);
        user.see(u"The survey is cross-sectional"_s);

        user.expect("visitDialog", [&] {
            user.click("smoked2");
            for (const auto& [name, value] : {std::pair("perDay", "15"),
                                              {"co", "61 ppm"},
                                              {"quitDate", "5 Feb 2024"},
                                              {"medicines", "theophylline"}})
                user.type(name, toQt(value));
            VERIFY_CONTAINS(user.text(), "Tell the prescriber");
            user.trigger("aid_patch");
            user.trigger("aid_gum");
            user.click("in2Weeks");
            user.click("accept");
        });
        user.expect("message", [&] {
            VERIFY_CONTAINS(user.text(), "Very high breath CO: 61 ppm");
            user.window().findChild<QDialog*>(u"message"_s)->accept();
        });
        user.click("takeVisit");
        user.expectForm("textDialog", {{"text", u"Seen by the doctor"_s}});
        user.click("visitAlertAction");
        user.click("copySummary");
        VERIFY_CONTAINS(QGuiApplication::clipboard()->text(), "Breath CO: 61 ppm (cut-off 10)\nAids: Patch + Gum");
        user.expectPdf(store.path("letter.pdf"));
        user.click("doctorLetter");
        for (const char* part : {"Dr Fenn", "they take: theophylline", "5 Feb 2024", "Seen by the doctor"})
            VERIFY_CONTAINS(textOfPdf(store.path("letter.pdf")), part);

        returnOn(user, quit.addDays(7));
        user.expect("visitDialog", [&] {
            QVERIFY(!user.shows("followUp"));
            user.click("smoked1");
            user.click("prescriberTold");
            user.click("in2Weeks");
            user.click("accept");
        });
        user.clickCell("appointments", 0);

        returnOn(user, quit.addDays(24));
        user.expectForm("callDialog");
        user.clickCell("missed", 0, 6);
        user.see(u"0123 456 1× · No answer"_s);
        QVERIFY(!user.shows("followUps"));

        // Day 25 is the first of its window, and day 98 the last of its own.
        for (const auto& [day, smoked, sinceGrace, co] : {std::tuple(25, "smoked0", "sinceGrace0", "9"),
                                                          {98, "smoked0", "", ""},
                                                          {179, "smoked1", "sinceGrace1", "3"},
                                                          {378, "smoked2", "", "18"}}) {
            returnOn(user, quit.addDays(day));
            user.see(u"%1-week follow-up"_s.arg(day == 25 ? 4 : day == 98 ? 12 : day == 179 ? 26 : 52));
            user.expect("visitDialog", [&, first = smoked, second = sinceGrace, reading = co] {
                user.click(first);
                if (*second)
                    user.click(second);
                user.type("co", toQt(reading));
                user.snap("visitDialog");
                user.click("accept");
            });
            const auto& rows = user.find<GridView>("followUps").grid().rows;
            user.clickCell("followUps",
                           static_cast<int>(
                               std::ranges::find(rows, u"Ada Marsh"_s, [](const QStringList& row) { return row[0]; }) -
                               rows.begin()));
        }
        recordVisit(*store, {{.patient = findPatient(*store, u"C"_s),
                              .seen = quit.addDays(42).endOfDay(),
                              .co = 10,
                              .sinceGrace = Amount::None}});
        user.choose("patientTabs", u"Timeline"_s);
        for (const char* part :
             {"30.0 pack-years", "4-week follow-up: Quit, CO-verified", "12-week follow-up: Quit, self-reported",
              "26-week follow-up: Quit, CO-verified", "52-week follow-up: Not quit", "10:00 · Missed"})
            VERIFY_CONTAINS(user.text(), part);

        user.click("goService");
        user.type("from", u"2024-01-01"_s);
        user.type("to", u"2024-03-31"_s);
        for (const char* field : {"from", "to"})
            QTest::keyClick(&user.find(field), Qt::Key_Return);
        user.see(
            u"4 weeks 3 3 2 · 67% (21–94) 1 · 33% (6–79) 0 1 0 12 weeks 3 3 1 · 33% (6–79) 0 · 0% (0–56) 0 2 0 26 weeks 3 3 1 · 33% (6–79) 1 · 33% (6–79) 0 2 0 52 weeks 3 3 0 · 0% (0–56) 0 · 0% (0–56) 1 1 1"_s);
        user.see(u"Combined nicotine replacement 1 1 1"_s);
        user.expectFile(store.path("figures.xlsx"));
        user.click("figuresWorkbook");
        QCOMPARE(readTable(store.path("figures.xlsx")).column(u"self_reported"_s).values.at(0), 2);
        user.expectPdf(store.path("service.pdf"));
        user.click("serviceReport");
        VERIFY_CONTAINS(textOfPdf(store.path("service.pdf")), "breath CO below 10 ppm, or below 4 ppm in pregnancy");
    }

    void aVisitGoesByKeyboardAndItsCorrectedCoStaysOutOfTheLetter()
    {
        const FakeClock clock(QDate(2024, 12, 30));
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("visitDialog", [&] {
            const auto keys = [](const char* typed) {
                for (const char key : std::string_view(typed))
                    QTest::keyClick(QApplication::focusWidget(), key);
            };
            QTRY_VERIFY(QApplication::focusWidget() == &user.find("smoked0"));
            keys("m\t20\t62\t16 Jan");
            QTest::keyClick(&user.find("craving0"), '4');
            user.type("sideEffects", u"Itch"_s);
            QTest::keyClick(&user.find("co"), Qt::Key_L, Qt::ControlModifier);
            user.type("unlockPassword", nurse.password);
            user.click("unlock");
            user.click("accept");
        });
        user.expect("message", [&] { user.window().findChild<QDialog*>(u"message"_s)->accept(); });
        user.click("takeVisit");
        const Visit visit = recordOf(*store, store.patient).visits.at(0);
        QVERIFY(visit.smoked == Amount::More && visit.perDay == 20 && visit.craving == 4);
        QCOMPARE(recordOf(*store, store.patient).episodes.at(0).attempt.quitDate, QDate(2025, 1, 16));

        user.expectForm("visitDialog", {{"co", u"26"_s}});
        user.trigger("editVisit");
        user.see(u"That reading has been corrected"_s);
        user.expectPdf(store.path("letter.pdf"));
        user.click("doctorLetter");
        VERIFY_CONTAINS(textOfPdf(store.path("letter.pdf")), "26 ppm");
        QVERIFY(!textOfPdf(store.path("letter.pdf")).contains(u"62 ppm"));
    }

    void theLockCoversAFormAndLeavesARecordingRunning()
    {
        const TestClinic store;
        const FakeClock clock(today());
        const PtyDevice oximeter(scripted([](int) { return masimoLine(97, 70); }), 20);
        WindowDriver user(20);
        user.openPatientOf(store);
        user.click("recordPatient");
        user.type("port", oximeter.port());
        user.click("start");
        user.click("goPatients");
        user.expect("visitDialog", [&] {
            user.type("co", u"12"_s);
            setClock(now().addSecs(601));
            QWidget& curtain = user.find("curtain");
            QCOMPARE(curtain.geometry(), curtain.window()->rect());
            QVERIFY(!curtain.window()->windowTitle().contains(u"Quill") &&
                    user.window().findChild<QWidget*>(u"curtain"_s, Qt::FindDirectChildrenOnly));
            user.type("co", u"99"_s);
            QTest::keyClick(&user.find("unlockPassword"), Qt::Key_Escape);
            user.type("unlockPassword", u"not the one"_s);
            QTest::keyClick(&user.find("unlockPassword"), Qt::Key_Return);
            QVERIFY(user.shows("curtain"));
            QTRY_VERIFY_WITH_TIMEOUT(!recordOf(*store, store.patient).sessions.empty() &&
                                         recordOf(*store, store.patient).sessions.at(0).complete,
                                     30'000);
            user.type("unlockPassword", nurse.password);
            user.click("unlock");

            user.expect("question", [&] { user.window().findChild<QDialog*>(u"question"_s)->reject(); });
            user.click("cancel");
            user.click("accept");
        });
        user.click("takeVisit");
        QCOMPARE(recordOf(*store, store.patient).visits.at(0).co, 12);
    }

    void anAdministratorManagesUsersBackupsAndErasure()
    {
        TestClinic store;
        const QString folder = store->folder();
        store.clinic.reset();
        WindowDriver user;
        user.logIn(folder);
        user.click("goService");
        user.choose("serviceTabs", u"Users"_s);
        user.expectForm(
            "userDialog",
            {{"user", colleague.user}, {"password", colleague.password}, {"passwordAgain", colleague.password}});
        user.click("addUser");
        user.choose("serviceTabs", u"Backups"_s);
        user.expectFile(store.path("stick.nicobak"));
        user.click("backUp");
        user.see(u"Daily In place"_s);
        user.choose("serviceTabs", u"Users"_s);
        user.clickCell("users", 1);
        user.expect("question");
        user.click("removeUser");
        user.see(u"colleague Removed"_s);

        user.click("goPatients");
        user.expectFile(store.write("list.csv", "name,born\nZoe Quillfeather,1970-03-02\nSam Other,1980-01-01\n"));
        user.expectForm("readingDialog");
        user.expect("message", [&] {
            VERIFY_CONTAINS(user.text(), "Patients added: 2");
            QApplication::activeModalWidget()->close();
        });
        user.click("importPatients");
        user.expectForm("duplicatesDialog");
        user.expectForm("mergeDialog");
        user.click("findDuplicates");
        user.see(u"2 of 2 patients"_s);
        user.expectForm("eraseDialog", {{"code", u"a1"_s}});
        user.expect("message", [&] {
            VERIFY_CONTAINS(user.text(), store.path("stick.nicobak"));
            user.window().findChild<QDialog*>(u"message"_s)->accept();
        });
        user.trigger("erasePatient");
        QVERIFY(!user.text().contains(u"Quillfeather"));
        user.click("goService");
        user.choose("serviceTabs", u"Audit trail"_s);
        user.see(u"nurse Patient: erased Erased"_s);

        user.click("closeClinic");
        user.expectForm("restoreDialog", {{"backup", store.path("stick.nicobak")},
                                          {"folder", store.path("restored")},
                                          {"user", nurse.user},
                                          {"password", nurse.password}});
        user.expect("restoreReview", [&] {
            VERIFY_CONTAINS(user.text(), "with the IDs: A1");
            user.click("again");
            user.click("accept");
        });
        user.click("restoreBackup");
        user.click("closeClinic");
        user.logIn(store.path("restored"), colleague);
        user.click("goService");
        QCOMPARE(user.find<QTabWidget>("serviceTabs").count(), 3);
    }
};
NICO_SUITE(ServiceTest)

} // namespace nico::test

#include "service_test.moc"
