#include "app/cli/command.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

#include <iostream>
#include <sstream>

namespace nico::test {

/// The command line asks what the window asks.
class ConfirmTest : public QObject {
    Q_OBJECT

private slots:

    void aHandoutOfAWeekThatHasBegunOffersTheNext()
    {
        const TestClinic store;
        const FakeClock clock(QDate(2024, 3, 1));
        startPlan(*store, {.patient = store.patient, .quitDate = {2024, 3, 20}});
        const FakeClock later(QDate(2024, 3, 5));
        const QStringList paths{store->folder(), store.path("handout.pdf")};
        const CallResult declined = command("plan show % --patient A1 --handout %", paths);
        QCOMPARE(declined.status, 0);
        VERIFY_CONTAINS(declined.err, "Issue the next week");
        QCOMPARE(recordOf(*store, store.patient).tracking.weeks.size(), 1);
        QCOMPARE(command("plan show % --patient A1 --handout % --confirm", paths).status, 0);
        QCOMPARE(recordOf(*store, store.patient).tracking.weeks.size(), 2);
    }

    void aLaterDayForTheSameSmokingStatusCorrectsItAsInTheWindow()
    {
        const TestClinic store;
        for (const char* since : {"2020-01-01", "2021-06-01"})
            QCOMPARE(command("patient edit % --id A1 --smoking never --smoking-since %", {store->folder(), toQt(since)})
                         .status,
                     0);
        QCOMPARE(recordOf(*store, store.patient).patient.smoking.lastChange(), QDate(2021, 6, 1));
    }

    void clearingADayIsAskedInWords()
    {
        const TestClinic store;
        saveDiary(*store, store.patient, {{dayNumber({2024, 3, 1}), 10}}, Overwrite::Ask);
        VERIFY_CONTAINS(command("diary set % --patient A1 --from 2024-03-01 --clear", {store->folder()}).err,
                        "1 Mar 2024 from 10 to empty");
    }

    void nothingIsStoredUntilItIsConfirmed_data()
    {
        QTest::addColumn<QByteArray>("call");
        QTest::addColumn<QString>("question");
        const QString newAttempt = u"This begins a new quit attempt. The one of 1 Mar 2024"_s;
        QTest::newRow("plan") << QByteArray("plan set % --patient A1 --quit-date 2024-04-10") << newAttempt;
        QTest::newRow("attempt") << QByteArray("attempt set % --patient A1 --quit-date 2024-04-10") << newAttempt;
        QTest::newRow("visit") << QByteArray("visit add % --patient A1 --since-day-14 more --quit-date 2024-04-10")
                               << newAttempt;
        QTest::newRow("past date") << QByteArray("attempt set % --patient A1 --quit-date 2024-03-20")
                                   << u"20 Mar 2024 is in the past"_s;
        QTest::newRow("follow-up") << QByteArray("visit add % --patient A1 --co 3")
                                   << u"The follow-up question is not answered"_s;
        QTest::newRow("duplicate") << QByteArray("patient add % --id B2 --name Quillfeather --born 1970-02-03 --sex f")
                                   << u"born 3 Feb 1970, ID A1"_s;
        QTest::newRow("slip") << QByteArray("diary set % --patient A1 --from 2024-03-28 --counts 99")
                              << u"unusually many"_s;
        QTest::newRow("erasure") << QByteArray("patient erase % --id A1") << u"cannot be undone"_s;
    }

    void nothingIsStoredUntilItIsConfirmed()
    {
        QFETCH(QByteArray, call);
        QFETCH(QString, question);
        const FakeClock clock(QDate(2024, 3, 29));
        const TestClinic store;
        setQuitDate(*store, store.patient, {2024, 3, 1}, {2024, 2, 23});
        const QString before = dumpOf(*store);

        const CallResult refused = command(call, {store->folder()});
        QCOMPARE(refused.status, 1);
        VERIFY_CONTAINS(refused.err.simplified(), question);
        VERIFY_CONTAINS(refused.err.simplified(), "add --confirm");
        QVERIFY(dumpOf(*store) == before);

        QCOMPARE(command(call + " --confirm", {store->folder()}).status, 0);
        QVERIFY(withoutAudit(dumpOf(*store)) != withoutAudit(before));
    }

    void atATerminalTheUserIsAskedAlsoWhatAScriptNeedNotConfirm()
    {
        const TestClinic store;
        store.addPatient(u"B2"_s, u"Second"_s);
        const auto mergeAnswering = [&](const char* answer) {
            std::istringstream typed(answer);
            std::ostringstream out, err;
            const auto keyboard = qScopeGuard([before = std::cin.rdbuf(typed.rdbuf())] { std::cin.rdbuf(before); });
            cli::Console console(out, err, true);
            cli::runCommandLine({"patient", "merge", store->folder().toStdString(), "--id", "A1", "--duplicate", "B2"},
                                console);
            return toQt(err.str()).simplified();
        };
        VERIFY_CONTAINS(mergeAnswering("\n"), "This cannot be undone. Go on? [y/N] Nothing was stored.");
        QCOMPARE(patientCount(*store), 2);
        mergeAnswering("yes\n");
        QCOMPARE(patientCount(*store), 1);
    }
};

NICO_SUITE(ConfirmTest)

} // namespace nico::test

#include "confirm_test.moc"
