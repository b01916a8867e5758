#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/commands/common_steps.h"
#include "core/records/care/cautions.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// A dangerous reading is stored and reaches Today, however it came.
class AlertsTest : public QObject {
    Q_OBJECT

    static QString alertsToday(const TestClinic& store)
    {
        QStringList alerts;
        for (const Json& item : command("today % --json", {store->folder()}).json())
            if (item["kind"] == "alert")
                alerts << item["what"].get<QString>().section(u" · "_s, 0, 0);
        alerts.sort();
        return alerts.join(u" | ");
    }

    static CallResult call(const TestClinic& store, const QString& words)
    {
        return command(qPrintable(words + u" --confirm"_s), {store->folder()});
    }

    static QString cautionsFor(const TestClinic& store)
    {
        QString texts;
        for (const Caution& caution : cautionsOn(recordOf(*store, store.patient)))
            texts += caution.text;
        return texts;
    }

private slots:
    void aVisitRaisesItsAlerts_data()
    {
        QTest::addColumn<bool>("pregnant");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("alerts");
        const auto row = [](bool pregnant, const char* options, const char* alerts) {
            QTest::addRow("%d %s", pregnant, options) << pregnant << toQt(options) << toQt(alerts);
        };
        row(false, "--bp 172/114 --pulse 80 --spo2 97 --low-mood 4 --smoked none --co 9", "");
        row(false, "--bp 190/125", "Severely high blood pressure: 190/125 mmHg");
        row(false, "--pulse 140 --spo2 88", "Fast pulse: 140/min | Low oxygen saturation: 88%");
        row(false, "--bp 105/70 --pulse 115 --spo2 93",
            "Several signs abnormal together: SpO₂ 93%, Pulse 115/min, 105/70 mmHg");
        row(false, "--low-mood 5", "Very low mood: 5 of 5");
        row(false, "--smoked none --co 10", "Raised breath CO though no smoking was reported: 10 ppm");
        row(false, "--smoked more --co 30", "");
        row(true, "--bp 139/89", "");
        row(true, "--bp 135/90", "High blood pressure in pregnancy: 135/90 mmHg");
        row(true, "--bp 160/95", "Severely high blood pressure: 160/95 mmHg");
        row(true, "--bp 150/110", "Severely high blood pressure: 150/110 mmHg");
    }

    void aVisitRaisesItsAlerts()
    {
        QFETCH(bool, pregnant);
        QFETCH(QString, options);
        QFETCH(QString, alerts);
        const TestClinic store;
        Patient patient = recordOf(*store, store.patient).patient;
        patient.pregnant = pregnant;
        savePatient(*store, patient);
        QCOMPARE(call(store, u"visit add % --patient A1 "_s + options).status, 0);
        QCOMPARE(alertsToday(store), alerts);
    }

    void typedReadingsReachTheLetterAndTheExports()
    {
        const TestClinic store;
        call(store, u"patient edit % --id A1 --pregnant yes"_s);
        VERIFY_CONTAINS(
            call(store, u"visit add % --patient A1 --bp 126/82 --pulse 71 --spo2 98 --aids varenicline"_s).err,
            "Not advised in pregnancy: Varenicline");
        command("visit summary % --patient A1 --letter %", {store->folder(), store.path("letter.pdf")});
        for (const char* part : {"126/82 mmHg", "71/min", "98%", "Pregnant Yes", "Not advised in pregnancy"})
            VERIFY_CONTAINS(textOfPdf(store.path("letter.pdf")), toQt(part));
        command("export % --format csv --identified --all-patients --out %", {store->folder(), store.path("csv")});
        VERIFY_CONTAINS(QString::fromUtf8(readFile(store.path("csv/visits.csv"))), ",126,82,71,98");
        command("export % --format fhir --patient A1 --out %", {store->folder(), store.path("fhir.json")});
        for (const char* code : {"8480-6", "8867-4", "2708-6"})
            VERIFY_CONTAINS(QString::fromUtf8(readFile(store.path("fhir.json"))), toQt(code));
    }

    void aSummaryHasTheAlertsOfItsWholeDayButNotOfAVoidedVisit()
    {
        const TestClinic store;
        call(store, u"visit add % --patient A1 --bp 190/125"_s);
        VERIFY_CONTAINS(call(store, u"visit add % --patient A1 --co 3"_s).out, "190/125");
        QCOMPARE(call(store, u"visit void % --patient A1 --visit 1 --reason Mistake"_s).status, 0);
        const QString summary = call(store, u"visit summary % --patient A1"_s).out;
        QVERIFY(summary.contains(u"3 ppm") && !summary.contains(u"190/125"));
    }

    void aPressureOutlastsARecordingThatNeverBegins()
    {
        const TestClinic store;
        for (int tries = 0; tries < 2; ++tries)
            QCOMPARE(command("record % --patient A1 --oximeter % --bp 220/130 --wait 1",
                             {store->folder(), u"masimo-ascii:"_s + store.path("none")})
                         .status,
                     1);
        QCOMPARE(alertsToday(store), u"Severely high blood pressure: 220/130 mmHg"_s);

        addSession(*store, steadySession(store.patient));
        const auto sessions = recordOf(*store, store.patient).sessions;
        QCOMPARE(sessions.size(), 1);
        QVERIFY(sessions[0].hasEnoughSignal() && sessions[0].pressure == (BloodPressure{220, 130}));
        QCOMPARE(alertsToday(store), u"Severely high blood pressure: 220/130 mmHg"_s);
    }

    void anImportRaisesTheAlertsOfTheWholeFile()
    {
        const TestClinic store;
        QByteArray csv = "time,spo2,pulse\n";
        for (int second = 0; second < 600; ++second)
            csv += QDateTime(QDate(2024, 1, 31), QTime(9, 0)).addSecs(second).toString(Qt::ISODate).toUtf8() +
                   (second < 120   ? ",97,70\n"
                    : second < 500 ? ",80,145\n"
                                   : ",78,145\n");
        QCOMPARE(command("import % % --patient A1", {store->folder(), store.write("night.csv", csv)}).status, 0);
        QCOMPARE(alertsToday(store), u"Fast pulse: 145/min, from 120 s | Low oxygen saturation: 78%, from 120 s"_s);
    }

    void anOddGoodSampleHidesNoAlertWhichNamesTheWorstValue()
    {
        const TestClinic store;
        Session session = steadySession(store.patient, 87);
        for (size_t i = 4; i < session.samples.size(); i += 5)
            session.samples[i].values[Vital::Spo2] = 92;
        session.samples[40].values[Vital::Spo2] = 83;

        // As a recording does, a sample at a time.
        Session growing = session;
        growing.samples.clear();
        const RecordingSink sink = recordingSinkOf(*store);
        for (const Sample& sample : session.samples) {
            growing.samples.push_back(sample);
            growing.id = sink(growing, {}, false).session;
        }
        QCOMPARE(alertsToday(store), u"Low oxygen saturation: 83%, from 0 s"_s);
    }

    void dangerousValuesOnAPoorSignalAreToldAndCountForNothingElse()
    {
        const TestClinic store;
        Session session = steadySession(store.patient, 97);
        for (int i = 20; i < 30; ++i) {
            session.samples[i] = {{}, 2 * i};
            session.samples[i].take(readingOf(Signal::Poor, 76, 70));
        }
        const Id id = addSession(*store, session);
        QCOMPARE(alertsToday(store), u"Dangerous values that a poor signal left in doubt: SpO₂ 76%, from 40 s"_s);
        QCOMPARE(sessionOf(*store, id).summaryOf(Vital::Spo2).lowest, 97);
    }

    void correctingTheScaleOrAPregnancyJudgesTheReadingsAgain()
    {
        const TestClinic store;
        call(store, u"patient edit % --id A1 --spo2-scale 2"_s);
        Session session = steadySession(store.patient, 88);
        session.pressure = {172, 114};
        addSession(*store, session);
        QCOMPARE(alertsToday(store), QString());
        call(store, u"patient edit % --id A1 --spo2-scale 1"_s);
        QCOMPARE(alertsToday(store), u"Low oxygen saturation: 88%, from 0 s"_s);
        call(store, u"patient edit % --id A1 --pregnant yes"_s);
        VERIFY_CONTAINS(alertsToday(store), "Severely high blood pressure: 172/114");
    }

    void aCuffsPulseIsSetBesideTheOximeters()
    {
        const Session session = steadySession(0, 97, 82);
        VERIFY_CONTAINS(session.cautionOnPulse(125), "125 and the oximeter's 82");
        QCOMPARE(session.cautionOnPulse(90) + session.cautionOnPulse(0), QString());
    }

    void thePrescriberIsAskedForAgainWhenTheMedicinesOrTheSmokingChange()
    {
        const TestClinic store;
        const auto visitOn = [&](int daysAgo, const QString& options) {
            QCOMPARE(call(store, u"visit add % --patient A1 --date "_s +
                                     today().addDays(-daysAgo).toString(Qt::ISODate) + u' ' + options)
                         .status,
                     0);
        };
        call(store, u"patient edit % --id A1 --medicines Unheardof --smoking current --smoking-since 2000-01-01"_s);
        VERIFY_CONTAINS(cautionsFor(store), "can change how other medicines act");
        visitOn(30, u"--smoked none --prescriber-told"_s);
        QCOMPARE(cautionsFor(store), QString());

        call(store, u"patient edit % --id A1 --medicines Unheardof,CLOZAPINE"_s);
        VERIFY_CONTAINS(cautionsFor(store), "strongly affects clozapine");
        visitOn(20, u"--smoked none --prescriber-told"_s);
        call(store, u"patient edit % --id A1 --medicines clozapine"_s);
        QCOMPARE(cautionsFor(store), QString());
        visitOn(10, u"--smoked more --per-day 15"_s);
        VERIFY_CONTAINS(cautionsFor(store), "strongly affects clozapine");
    }

    void anImportKeepsWhatAnotherScaleWouldAlertOn()
    {
        const TestClinic store;
        call(store, u"patient edit % --id A1 --spo2-scale 2"_s);
        QByteArray csv = "time,spo2,pulse\n";
        for (int second = 0; second < 400; ++second)
            csv += QDateTime(QDate(2024, 1, 31), QTime(9, 0)).addSecs(second).toString(Qt::ISODate).toUtf8() +
                   (second < 200 ? ",97,70\n" : ",86,70\n");
        QCOMPARE(command("import % % --patient A1 --from 0", {store->folder(), store.write("a.csv", csv)}).status, 0);
        QCOMPARE(alertsToday(store), QString());
        call(store, u"patient edit % --id A1 --spo2-scale 1"_s);
        VERIFY_CONTAINS(alertsToday(store), "Low oxygen saturation: 86%");
    }

    void aPregnancyThatIsEnteredLateCoversTheLastWeekOnly()
    {
        const TestClinic store;
        for (const auto& [daysAgo, systolic] : {std::pair(8, 151), {7, 152}})
            recordVisit(
                *store,
                {{.patient = store.patient, .seen = now().addDays(-daysAgo), .pressure = BloodPressure{systolic, 85}}});
        call(store, u"patient edit % --id A1 --pregnant yes"_s);
        QCOMPARE(alertsToday(store), u"High blood pressure in pregnancy: 152/85 mmHg"_s);
    }

    void anUpgradeJudgesTheLastFourWeeksByTodaysRules()
    {
        const TestClinic store;
        for (const int daysAgo : {29, 28})
            recordVisit(*store, {{.patient = store.patient, .seen = now().addDays(-daysAgo), .co = 30 + daysAgo}});
        databaseOf(*store).run("DELETE FROM alerts");
        store->store().noteMigration();
        finishUpgrade(store->store());
        QCOMPARE(alertsToday(store), u"Very high breath CO: 58 ppm"_s);
    }
};

NICO_SUITE(AlertsTest)

} // namespace nico::test

#include "alerts_test.moc"
