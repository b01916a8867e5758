#include "core/base/text/dates.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

#include <QStringEncoder>

namespace nico::test {

class ExportsTest : public QObject {
    Q_OBJECT

    static QString readingsIn(const QByteArray& content, const char* call = "readings %")
    {
        const Scratch scratch;
        const CallResult outcome = command(call, {scratch.write("export.csv", content)});
        return outcome.status == 0 ? outcome.out.section(u'\n', 1) : outcome.err;
    }

private slots:
    void trendComsZerosAreMissingWithAnyDelimiter()
    {
        const QByteArray text = "03/04/24 09:00:00 SpO2=096 PR=070 PI=04.50 EXC=800:SET\r\n03/04/24 09:00:02 SpO2=000 "
                                "PR=000 PI=00.00 EXC=800:SET\r\n"
                                "03/04/24 09:00:04 SpO2=096 PR=070 PI=04.50 EXC=820:OffPat,SET\r\n";
        for (const char delimiter : {' ', ',', '\t'})
            QCOMPARE(
                readingsIn(QByteArray(text).replace(' ', delimiter)),
                u"2024-03-04 09:00:00,96,70,,4.5,,good\n2024-03-04 09:00:02,,,,,,searching\n2024-03-04 09:00:04,,,,,,sensor-off\n"_s);
    }

    void anExportOfLinesIsReadHoweverItWasSaved()
    {
        const QString text =
            u"03/04/24 09:00:00 SpO2=096 PR=070 PI=04.50 EXC=800\n03/04/24 09:00:02 SpO2=095 PR=071 PI=04.25 EXC=800\n"_s;
        for (const QByteArray& saved :
             {text.toUtf8().replace('\n', '\r'), text.toUtf8().replace('.', ','),
              QByteArray(QStringEncoder(QStringEncoder::Utf16, QStringEncoder::Flag::WriteBom)(text))})
            QCOMPARE(readingsIn(saved),
                     u"2024-03-04 09:00:00,96,70,,4.5,,good\n2024-03-04 09:00:02,95,71,,4.25,,good\n"_s);
    }

    void aTimeKeepsTheOffsetThatItNames()
    {
        const QString local = QDateTime::fromSecsSinceEpoch(1'709'510'400).toString(u"yyyy-MM-dd HH:mm:ss");
        QCOMPARE(readingsIn("time,spo2,pulse\n2024-03-04T09:00:00+09:00,96,70\n"), local + u",96,70,,,,good\n"_s);
    }

    void aWorkbooksSharesOfADayAndOfAHundredAreUnderstood()
    {
        QCOMPARE(readingsIn("time,spo2,pulse\n0.375,0.96,70\n0.375023148,0.95,71\n",
                            "readings % --started 2024-03-04T09:00"),
                 u"2024-03-04 09:00:00,96,70,,,,good\n2024-03-04 09:00:02,95,71,,,,good\n"_s);
    }

    void theMakersTablesAreKnown()
    {
        QCOMPARE(
            readingsIn("DATE,TIME,SPO2,PULSE\r\n2024-03-04, 23:59:59, 127, 255\r\n2024-03-05, 00:00:00, 96, 70\r\n"),
            u"2024-03-04 23:59:59,,,,,,no-data\n2024-03-05 00:00:00,96,70,,,,good\n"_s);
        QCOMPARE(
            readingsIn("Date,Time,Systolic (mmHg),Diastolic (mmHg),Pulse (bpm),Symptoms,Consumed,TruRead,Notes\nMar 5 "
                       "2024,10:00,130,80,-,-,-,-,-\nMar 4 2024,09:30,120,75,66,-,-,-,-\n"),
            u"120,75,66,,0,2024-03-04 09:30\n130,80,,,0,2024-03-05 10:00\n"_s);
        QCOMPARE(readingsIn(QByteArray("about,the patient\n").repeated(17) + "4.3.2024,1:05 PM,130,80,70,Yes,a note\n"),
                 u"130,80,70,1,0,2024-03-04 13:05\n"_s);
    }

    void noMediConnectRowIsDroppedSilently()
    {
        const QByteArray start = QByteArray("about\n").repeated(17) + "4.3.2024,1:05\u202fPM,130,80,,,\n";
        QCOMPARE(readingsIn(start), u"130,80,,0,0,2024-03-04 13:05\n"_s);
        VERIFY_CONTAINS(readingsIn(start + "5.3.2024,noon,130,80,70,,\n"), "Line 19");
    }

    void aTableWithoutDatesNeedsItsStartAndOnePerson()
    {
        const QByteArray night = "Time;SpO2;Pulse\n23:59:59;96;70\n00:00:00;95;71\n";
        VERIFY_CONTAINS(readingsIn(night), "do not say their day");
        VERIFY_CONTAINS(readingsIn(night, "readings % --started 2024-03-04T23:59:59"), "2024-03-05 00:00:00,95,71");
        VERIFY_CONTAINS(readingsIn("patient,time,spo2,pulse\n1,0,96,70\n2,0,90,60\n"), "but: 1, 2.");
    }

    void twoSessionsOfAFileAreNeverJoined()
    {
        const TestClinic store;
        const QString path =
            store.write("two.csv", "Session,Timestamp,O2 Saturation,Beats / "
                                   "min\n0,1700000000,99,60\n1,1700000020,88,110\n1,1700000300,88,110\n");
        const Json session = command("import % % --patient A1 --from 0 --json", {store->folder(), path}).json();
        QVERIFY(session["samples"].size() == 1 && session["complete"] == false);
    }

    void aMappingIsRemembered()
    {
        const TestClinic store;
        const auto import = [&](const char* call, const char* day) {
            return command(call, {store->folder(),
                                  store.write("log.csv", "When,Left,Right\n" + (day + QByteArray(" 09:00:00,96,70\n")) +
                                                             day + " 09:00:01,95,71\n")});
        };
        VERIFY_CONTAINS(import("import % % --patient A1", "2024-03-04").err, "--map spo2=COLUMN");
        QCOMPARE(import("import % % --patient A1 --map spo2=left,pr=right", "2024-03-04").status, 0);
        QCOMPARE(import("import % % --patient A1", "2024-03-05").status, 0);
        VERIFY_CONTAINS(import("import % % --patient A1", "2024-03-05").err, "nothing was added");
        QCOMPARE(recordOf(*store, store.patient).sessions.size(), 2);
    }

    void aPressureGoesOnlyToASessionNearIt()
    {
        const TestClinic store;
        const Id session = addSession(*store, steadySession(store.patient));
        const auto import = [&](int minutesAgo, const char* values) {
            const QByteArray time =
                QDateTime::currentDateTime().addSecs(-60L * minutesAgo).toString(u"yyyy/MM/dd HH:mm").toLatin1();
            return command("import % % --patient A1",
                           {store->folder(),
                            store.write("omron.csv", "Measurement Date,SYS(mmHg),DIA(mmHg)\n" + time + values)})
                .err;
        };
        VERIFY_CONTAINS(import(90, ",150,90"), "within half an hour");
        VERIFY_CONTAINS(import(5, ",130,80"), "Added to the session");
        VERIFY_CONTAINS(import(5, ",140,85"), "nothing was added");
        QCOMPARE(sessionOf(*store, session).pressure.value_or(BloodPressure{}).text(), u"130/80"_s);
    }
};

NICO_SUITE(ExportsTest)

} // namespace nico::test

#include "exports_test.moc"
