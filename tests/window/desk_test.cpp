#include "core/clinic/exchange/research_copy.h"
#include "tests/support/command_line.h"
#include "tests/support/pty_device.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"

#include <QLabel>
#include <QScopeGuard>

#include <QApplication>
#include <QDialog>
#include <future>

namespace nico::test {

/// The window while the clinic is slow, fails, or is changed by someone else.
class DeskTest : public QObject {
    Q_OBJECT

private slots:

    void theWindowGoesOnWhileTheClinicDoesNotAnswer()
    {
        const FakeClock clock(QDate(2024, 3, 20));
        const TestClinic store;
        store.addPatient(u"B2"_s, u"Second Patient"_s);
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Diary"_s);
        QWidget& calendar = user.find("diaryCalendar");
        {
            std::promise<void> answers;
            const auto release = qScopeGuard([&] { answers.set_value(); });
            const auto stall = [waiting = answers.get_future().share()](Clinic&) -> Action {
                waiting.wait();
                return {};
            };
            user.desk()->post(stall, [](const Action&) {});
            user.isHasty = true;

            QTest::keyClicks(&calendar, u"18 20 19 "_s);
            for (const char* place : {"goService", "goRecord", "goResearch", "goToday", "goPatients"})
                user.click(place);
            user.type("search", u"second"_s);
            QVERIFY(recordOf(*store, store.patient).tracking.diary.empty());
        }
        user.isHasty = false;
        QCOMPARE(user.find<QLabel>("patientName").text(), u"Second Patient"_s);
        QCOMPARE(recordOf(*store, store.patient).tracking.diary.size(), 3);
    }

    void aPatientWhoCannotBeReadLeavesNothingOfTheOneBefore()
    {
        const TestClinic store;
        const Id second = store.addPatient(u"B2"_s, u"Second Patient"_s);
        recordVisit(*store, {{.patient = store.patient, .seen = now(), .co = 31}});
        recordVisit(*store, {{.patient = second, .seen = now(), .co = 7}});
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Visits"_s);
        user.see(u"31 ppm"_s);

        databaseOf(*store).run("UPDATE visits SET specimen = 'unreadable' WHERE patient = ?", {second});
        user.type("search", u"B2"_s);
        VERIFY_CONTAINS(user.find<QLabel>("loadFailure").text(), "unreadable");
        QVERIFY(!user.text().contains(u"31 ppm") && !user.shows("patientName") && !user.shows("takeVisit"));
        user.snap("loadFailure");

        databaseOf(*store).run("UPDATE visits SET specimen = 'saliva'");
        user.click("loadAgain");
        QCOMPARE(user.find<QLabel>("patientName").text(), u"Second Patient"_s);
        VERIFY_CONTAINS(user.text(), "7 ppm");
    }

    void aSessionThatCannotBeReadLeavesNothingOfTheOneBefore()
    {
        const TestClinic store;
        addSession(*store, steadySession(store.patient, 97, 63));
        addSession(*store, steadySession(store.addPatient(u"B2"_s, u"Second Patient"_s)));
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Sessions"_s);
        user.see(u"63.0"_s);

        // The chart does not read it, so only the session fails.
        databaseOf(*store).script("ALTER TABLE wave_parts RENAME TO lost");
        user.type("search", u"B2"_s);
        QCOMPARE(user.find<QLabel>("patientName").text(), u"Second Patient"_s);
        QVERIFY(user.shows("loadFailure") && !user.text().contains(u"63.0"));
    }

    void anAlertThatRisesWhileTheDialogIsOpenStaysOpen()
    {
        const TestClinic store;
        addSession(*store, steadySession(store.patient, 85));
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("textDialog", [&] {
            QCOMPARE(command("session edit % --session 1 --bp 200/125", {store->folder()}).status, 0);
            user.type("text", u"Oxygen given"_s);
            user.click("accept");
        });
        user.click("overviewAlertAction");
        QCOMPARE(openAlertsOf(*store).size(), 1);
        VERIFY_CONTAINS(user.text(), "Severely high blood pressure: 200/125");
    }

    void aPressureEnteredElsewhereOutlastsTheRecording()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int) { return masimoLine(97, 70); }), 4);
        WindowDriver user(4);
        user.startRecording(store, oximeter.port());
        user.see(u"Recording, 10"_s);
        QCOMPARE(command("session edit % --session 1 --bp 150/95", {store->folder()}).status, 0);
        user.type("minutes", u"45"_s);
        user.expect("question");
        user.click("stop");
        user.see(u"45 min before"_s);
        VERIFY_CONTAINS(user.text(), "150/95 mmHg");
    }

    void aPressureTypedWithoutAnOximeterReachesToday()
    {
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.click("recordPatient");
        for (const QString& typed : {u"190/152"_s, u"190/125"_s}) {
            user.type("pressure", typed);
            QTest::keyClick(&user.find("pressure"), Qt::Key_Return);
        }
        user.click("goToday");
        user.see(u"Quillfeather 3 Feb 1970 · A1 Severely high blood pressure: 190/125"_s);
        user.snap("today-alerts");
        QCOMPARE(recordOf(*store, store.patient).sessions.size(), 1);
    }

    void aLiveAlertNamesItsPatientOnEveryPage()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int) { return masimoLine(84, 70); }), 4);
        WindowDriver user(4);
        user.startRecording(store, oximeter.port());
        user.click("goService");
        for (const char* part : {"Quillfeather", "ID A1", "Low oxygen saturation: 84%"})
            VERIFY_CONTAINS(user.find<QLabel>("liveAlert").text(), toQt(part));
        user.snap("live-alert");
        user.click("goRecord");
        QVERIFY(!user.shows("liveAlert"));
        user.expect("question");
        user.click("stop");
        user.find("sessionReport");
    }

    void aPregnantPatientsVisitSaysSoAndTakesHerReadings()
    {
        const TestClinic store;
        command("patient edit % --id A1 --pregnant yes --medicines olanzapine", {store->folder()});
        setQuitDate(*store, store.patient, today().addDays(-28), today().addDays(-30));
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("visitDialog", [&] {
            user.trigger("aid_varenicline");
            for (const char* part : {"ID A1 · Pregnant", "Not advised in pregnancy", "strongly affects olanzapine"})
                VERIFY_CONTAINS(user.text(), toQt(part));
            user.type("pressure", u"172/114"_s);
            user.snap("visit-pregnant");
            user.expect("question");
            user.expect("message", [&] {
                VERIFY_CONTAINS(user.text(), "Severely high blood pressure: 172/114");
                QApplication::activeModalWidget()->close();
            });
            user.click("accept");
        });
        user.click("takeVisit");
        user.settle();
    }

    void aRecordingEndsWhenItsPatientIsErased()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int) { return masimoLine(97, 70); }), 4);
        WindowDriver user(4);
        user.startRecording(store, oximeter.port());
        user.see(u"Recording, 11"_s);
        user.expect("message", [] { QApplication::activeModalWidget()->close(); });
        erasePatient(*store, store.patient);
        user.settle();
        user.see(u"Choose the patient"_s);
        QVERIFY(!user.text().contains(u"Quillfeather") && !user.desk()->isRecording);
    }

    void aFormThatWaitedForTheClinicOpensInTheMiddle()
    {
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("patientDialog", [&] {
            const QWidget* form = QApplication::activeModalWidget();
            QTest::qWait(20);
            QVERIFY(std::abs(form->geometry().center().y() - user.window().geometry().center().y()) < 60);
            user.click("cancel");
        });
        user.click("newPatient");
    }

    void aResearchCopyOffersNoChange()
    {
        const Scratch scratch;
        makeResearchCopy(*demoIn(scratch.path("demo"), 5), scratch.path("copy"), nurse);
        WindowDriver user;
        user.logIn(scratch.path("copy"));
        user.click("goPatients");
        user.clickCell("patientList", 0);
        for (const char* tab : {"Overview", "Visits", "Sessions", "Diary", "Plan", "Assessments"}) {
            user.choose("patientTabs", toQt(tab));
            for (const char* control :
                 {"book", "correctVisit", "correct", "pasteDiary", "makePlan", "endPlan", "voidFtnd"})
                QVERIFY2(!user.shows(control), control);
        }
    }

    void aFormThatIsAcceptedTwiceIsSavedOnce()
    {
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("visitDialog", [&] {
            auto* form = qobject_cast<QDialog*>(QApplication::activeModalWidget());
            QMetaObject::invokeMethod(form, &QDialog::accept, Qt::QueuedConnection);
            form->accept();
            form->accept();
        });
        user.click("takeVisit");
        QCOMPARE(recordOf(*store, store.patient).visits.size(), 1);
    }
};

NICO_SUITE(DeskTest)

} // namespace nico::test

#include "desk_test.moc"
