#include "core/table/readers/read_table.h"
#include "tests/support/pty_device.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"

#include <QDialog>
#include <QDirIterator>
#include <QLabel>

namespace nico::test {

/// Disks that fail, clocks that jump, and names that look like code.
class MishapsTest : public QObject {
    Q_OBJECT

    static void moveToZone(const char* zone)
    {
        qputenv("TZ", zone);
        tzset();
    }

    static void startRecording(WindowDriver& user, const TestClinic& store, const PtyDevice& oximeter)
    {
        user.startRecording(store, oximeter.port());
        user.see(u"Recording, 11"_s);
    }

private slots:
    void cleanup()
    {
        qunsetenv("TZ");
        tzset();
    }

    void aRecordingIsKeptUntilTheDiskTakesIt()
    {
        const TestClinic store;
        const PtyDevice oximeter(scripted([](int second) { return masimoLine(second < 70 ? 97 : 85, 70); }), 20);
        WindowDriver user(20);
        startRecording(user, store, oximeter);
        {
            const FullDisk full;
            user.see(u"It is kept in memory"_s);
            user.see(u"Medical alert"_s);
            user.see(u"0:00"_s);
            user.expect("question", [&] {
                VERIFY_CONTAINS(user.text(), "would be lost");
                user.window().findChild<QDialog*>(u"question"_s)->reject();
            });
            user.click("closeClinic");
            user.settle();
        }
        user.find("sessionReport");
        const Session session = recordOf(*store, store.patient).sessions.at(0);
        QVERIFY(session.complete);
        QCOMPARE(session.samples.size(), 60);
        QCOMPARE(openAlertsOf(*store).size(), 1);
        QCOMPARE(checkClinic(*store), QStringList());
    }

    void aFormKeepsItsInputUntilTheDiskTakesIt()
    {
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.expect("visitDialog", [&] {
            user.type("co", u"12"_s);
            {
                const FullDisk full;
                user.click("accept");
            }
            VERIFY_CONTAINS(user.find<QLabel>("error").text(), "disk");
            user.click("accept");
        });
        user.click("takeVisit");
        user.see(u"12 ppm"_s);
    }

    void clocksThatJumpAlterNeitherASessionNorADiary()
    {
        // Ten seconds before midnight, in the night in which these clocks go back.
        moveToZone("GMT0BST,M3.5.0/1,M10.5.0");
        const QDate day(2025, 10, 25);
        const FakeClock clock(day);
        const TestClinic store;
        saveDiary(*store, store.patient, {{dayNumber(day) - 1, 12}, {dayNumber(day), 9}});
        const QDateTime late({2025, 10, 25}, {23, 59, 20});
        setClock(late);
        const PtyDevice oximeter(scripted([](int second) { return masimoLine(97, 60 + std::floor(second / 4.0)); }),
                                 20);
        WindowDriver user(20);
        startRecording(user, store, oximeter);
        const auto jumpAt = [&](int samples, const std::function<void()>& jump) {
            QTRY_VERIFY_WITH_TIMEOUT(sizeOf(recordOf(*store, store.patient).sessions.at(0).samples) >= samples, 20'000);
            jump();
        };
        jumpAt(10, [&] { setClock(late.addSecs(60)); });
        jumpAt(20, [&] { setClock(late.addSecs(3 * 3600)); });
        jumpAt(30, [] { moveToZone("HST10"); });
        jumpAt(40, [&] { setClock(late.addDays(-3)); });
        QTRY_VERIFY_WITH_TIMEOUT(recordOf(*store, store.patient).sessions.at(0).complete, 20'000);

        const Session session = recordOf(*store, store.patient).sessions.at(0);
        QCOMPARE(session.started.toString(u"yyyy-MM-dd HH:mm t"), u"2025-10-25 23:59 UTC+01:00"_s);
        QCOMPARE(session.samples.size(), 60);
        for (int i = 0; i < 60; ++i)
            QCOMPARE(session.samples[i].second, 2 * i);
        VERIFY_NEAR(session.summaryOf(Vital::Pulse).highest - session.summaryOf(Vital::Pulse).lowest, 29.5, 1.5);
        const CountSeries diary = recordOf(*store, store.patient).tracking.diary;
        QCOMPARE((QList{dateOf(diary.at(0).day), dateOf(diary.at(1).day)}), (QList{day.addDays(-1), day}));
    }

    void aDaysUseLeavesTextAsTextAndNoIdentifierOutsideTheStore()
    {
        const QString name = u"<b>Xylo</b> &amp; \"O'Q\"; DROP TABLE patients"_s, note = u"=1+1 <img src=x>Zephyr"_s;
        const TestClinic store;
        const Scratch asked;
        qputenv("TMPDIR", store.folder.path().toUtf8());
        const auto usualTemporaries = qScopeGuard([] { qunsetenv("TMPDIR"); });
        {
            WindowDriver user;
            user.logIn(store->folder());
            user.expectForm("patientDialog", {{"name", name},
                                              {"born", u"1966-07-08"_s},
                                              {"code", u"ID-90817"_s},
                                              {"phone", u"555 0199"_s},
                                              {"medicines", note}});
            user.click("newPatient");
            user.expectForm("visitDialog", {{"co", u"70"_s}, {"sideEffects", note}, {"quitDate", formatDate(today())}});
            user.expect("message", [&] { user.window().findChild<QDialog*>(u"message"_s)->accept(); });
            user.click("takeVisit");
            for (const auto& [action, file] :
                 {std::pair("doctorLetter", "letter.pdf"), {"patientReport", "report.pdf"}}) {
                user.expectPdf(asked.path(file));
                user.click(action);
                VERIFY_CONTAINS(textOfPdf(asked.path(file)), name);
            }
            VERIFY_CONTAINS(textOfPdf(asked.path("letter.pdf")), note);
            user.click("goToday");
            user.see(name);
            user.click("goService");
            user.choose("serviceTabs", u"Exports"_s);
            user.expect("exportDialog", [&] {
                user.choose("format", u"xlsx"_s);
                for (const char* box : {"identified", "everyone"})
                    user.click(box);
                user.expectFile(asked.path("all.xlsx"));
                user.click("accept");
            });
            user.click("exportTables");
            user.choose("serviceTabs", u"Backups"_s);
            user.see(u"Daily In place"_s);
            for (const QLabel* shown : user.window().findChildren<QLabel*>())
                QVERIFY2(shown->textFormat() == Qt::PlainText || !shown->text().contains(u'<'),
                         qPrintable(shown->text()));
        }
        QCOMPARE(readTable(asked.path("all.xlsx"), {}, {u"visits"_s}).column(u"side_effects"_s).textAt(0), note);

        for (const QString& place : {store.folder.path(), QDir::homePath()})
            for (const char* identifier : {"Xylo", "Zephyr", "ID-90817", "555 0199", "1966-07-08", "Quillfeather"})
                QVERIFY2(!folderHolds(place, toQt(identifier)), identifier);
        for (const QString& place : {store->folder(), asked.folder.path()})
            for (QDirIterator files(place, QDir::AllEntries | QDir::NoDotAndDotDot, QDirIterator::Subdirectories);
                 files.hasNext();)
                QVERIFY2(!(QFile::permissions(files.next()) & (QFile::ReadGroup | QFile::ReadOther)),
                         qPrintable(files.filePath()));
    }
};

NICO_SUITE(MishapsTest)

} // namespace nico::test

#include "mishaps_test.moc"
