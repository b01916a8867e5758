#include "core/numeric/pulse/simulated_wave.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// Files as people and programs really write them, by the kind of fault that each could lead to. All are made up.
class ImportCasesTest : public QObject {
    Q_OBJECT

    static void addColumns()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("expected");
    }

    static void row(const char* name, const QByteArray& file, const char* options, const char* expected)
    {
        QTest::newRow(name) << file << (u' ' + toQt(options)).trimmed() << toQt(expected);
    }

    /// A result must be just the expected one. A refusal must hold what follows the "!".
    static void verify(const CallResult& call, const QString& result, const QString& expected)
    {
        if (expected.startsWith(u'!')) {
            QCOMPARE(call.status, 1);
            VERIFY_CONTAINS(call.err, expected.mid(1));
        } else {
            QVERIFY2(call.status == 0, qPrintable(call.err));
            QCOMPARE(result, expected);
        }
    }

    static CallResult call(const QString& words, const QString& options, const QStringList& values)
    {
        return command(qPrintable((words + u' ' + options).trimmed()), values);
    }

    Scratch m_scratch;

private slots:
    void init() { FakeClock::moveTo(QDate(2027, 1, 4)); }
    void cleanup() { setClock({}); }

    void aDiary_data()
    {
        addColumns();
        const QByteArray log = "timestamp,cigarettes\n2026-11-02 08:15,1\n2026-11-02 10:15,1\n2026-11-03 08:15,1\n";
        row("a row for each cigarette", log, "", "11-02:2 11-03:1");
        row("a log of times alone",
            "Date,Time,Trigger\n2 Nov 2026,08:15,coffee\n2 Nov 2026,09:00,coffee\n4 Nov 2026,7:10 PM,coffee\n", "",
            "11-02:2 11-04:1");
        const QByteArray parts = "date,cigs\n2026-11-02,2\n2026-11-02,3\n2026-11-03,1\n2026-11-03,1\n";
        row("parts of a day", parts, "", "!--rows add");
        row("parts that are said to add up", parts, "--rows add", "11-02:5 11-03:2");

        row("cravings that passed",
            "Time,Event\n2026-11-02 07:30,Smoked\n2026-11-02 09:30,Craving resisted\n2026-11-03 07:30,Resisted\n", "",
            "11-02:1 11-03:0");
        row("numbered cigarettes",
            "Date,Time,Cigarette no.\n2026-11-02,07:30,1\n,09:30,2\n,12:30,3\n2026-11-03,07:30,1\n", "",
            "11-02:3 11-03:1");
        row("a column for each part of a day", "Date,Early,Late\n2026-11-02,3,4\n",
            "--map cigarettes=Early,cigarettes=Late --rows add", "11-02:7");
        row("weekdays in other languages",
            "Date;Cigs\nlunes, 2 de noviembre de 2026;5\n2026. 11. 3. (화);6\nWed 4 Nov 2026;7\n", "",
            "11-02:5 11-03:6 11-04:7");
        const QByteArray noYear = "Date,Cigarettes\n31/12,10\n1/1,9\n";
        row("no year", noYear, "", "!have no year");
        row("no year, agreed", noYear, "--confirm", "12-31:10 01-01:9");

        const QByteArray cigars = "date,smoked,cigars\n2026-11-02,15,0\n2026-11-03,16,0\n";
        row("cigars", cigars, "", "!--map cigarettes=COLUMN");
        row("cigars, settled", cigars, "--map cigarettes=smoked", "11-02:15 11-03:16");
        row("a price", "date,cigarette_price\n2026-11-02,15\n", "", "!--map cigarettes=cigarette_price");

        row("two names", "Name,Date,Cigarettes\nZoë Quillfeather,2026-11-02,12\nOther Person,2026-11-05,3\n", "",
            "11-02:12");
        const QByteArray two =
            "Wer,Date,Cigarettes\nZoe,2026-11-02,12\nBob,2026-11-03,3\nZoe,2026-11-04,11\nBob,2026-11-05,4\n";
        row("people under an unknown heading", two, "", "!\"Wer\" may tell people apart");
        row("people, settled", two, "--map person=Wer --person zoe", "11-02:12 11-04:11");

        row("a day of the month", "year,month,day,cigarettes\n2026,10,31,20\n2026,11,1,5\n", "", "10-31:20 11-01:5");
        row("days that start again", "day,cigarettes\n28,20\n29,20\n30,20\n1,5\n2,5\n", "--from 2026-11-01",
            "!starts again on line 5");

        const QByteArray coded = "date,cigarettes\n2026-11-02,10\n2026-11-03,99\n2026-11-04,11\n2026-11-05,99\n";
        row("a code for missing", coded, "", "!--missing-codes 99");
        row("that code, declared", coded, "--missing-codes 88,99", "11-02:10 11-04:11");
        row("a negative code", "date,cigarettes\n2026-11-02,10\n2026-11-03,-9\n", "", "!Line 3: \"-9\"");
        row("the rest of the rows", "date,cigarettes\n2026-11-02,10\nsoon,3\n2026-11-04,many\n", "--confirm",
            "11-02:10");

        row("days in a row", "date,cigarettes\n02/11/2026,12\n03/11/2026,13\n04/11/2026,14\n", "",
            "11-02:12 11-03:13 11-04:14");
        row("American days in a row", "date,cigarettes\n11/02/2026,12\n11/03/2026,13\n", "", "11-02:12 11-03:13");
        row("one unclear day", "date,cigarettes\n02/11/2026,12\n", "", "!--date-order");
        row("its order", "date,cigarettes\n02/11/2026,12\n", "--date-order mdy", "02-11:12");

        row("a column for each day", "id,day1,day2,day3\nA1,10,,12\nP2,20,21,22\n", "--from 2026-11-01",
            "11-01:10 11-03:12");
        row("dates as headings", "Name,01/11/2026,02/11/2026,03/11/2026\nA1,10,11,12\n", "",
            "11-01:10 11-02:11 11-03:12");
        row("a row for each week", "Week beginning,Mon,Tue,Wed\n2026-11-02,10,11,\n2026-11-09,,,7\n", "",
            "11-02:10 11-03:11 11-11:7");
        row("in Turkish", "Tarih;Sigara sayısı\n2 Kasım 2026;12\n", "", "11-02:12");
        row("in Korean", "날짜,흡연량(개비)\n2026년 11월 2일,12\n", "", "11-02:12");
    }

    void aDiary()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        const TestClinic store;
        const CallResult result =
            call(u"diary import % % --patient A1"_s, options, {store->folder(), store.write("d.csv", file)});
        QStringList days;
        for (const DayCount& entry : recordOf(*store, store.patient).tracking.diary)
            days << u"%1:%2"_s.arg(isoDay(entry.day).mid(5)).arg(entry.count);
        verify(result, days.join(u' '), expected);
        QVERIFY(result.status == 0 || days.isEmpty());
    }

    void aDevicesExport_data()
    {
        addColumns();
        const QByteArray users =
            "User,Date,Time,Systolic,Diastolic\n1,2026-05-08,16:40,122,78\n2,2026-05-08,16:48,178,104\n";
        row("two users", users, "", "!but: 1, 2.");
        row("one of them", users, "--person 1", "122,78,,,1,2026-05-08 16:40");
        row("users under an unknown heading", QByteArray(users).replace("User", "Speicher"), "",
            "!may tell people apart");

        row("typed times", "Date,Time,BP\n2026-05-08,9am,120/80\n2026-05-08,1005,121/80\n2026-05-08,18.30,122/80\n", "",
            "120,80,,,0,2026-05-08 09:00 121,80,,,0,2026-05-08 10:05 122,80,,,0,2026-05-08 18:30");
        row("a column for the half of the day", "Date,Time,AM/PM,BP\n2026-05-08,6:30,PM,120/80\n", "",
            "120,80,,,0,2026-05-08 18:30");
        row("times that lost their seconds", "Time,SpO2,Pulse\n2026-05-08 10:00,95,70\n2026-05-08 10:00,96,71\n", "",
            "!no seconds");

        const char* start = "--started 2026-05-08T16:46:58";
        const char* twoSeconds = "2026-05-08 16:46:58,96,70,,,,good 2026-05-08 16:46:59,96,71,,,,good";
        row("milliseconds", "Time (ms),SpO2,Pulse\n0,96,70\n1000,96,71\n", start, twoSeconds);
        row("a spreadsheet's days", "Timestamp,SpO2,Pulse\n46150.69928241,96,70\n46150.69929398,96,71\n", start,
            twoSeconds);
        row("minutes", "time_min,SpO2,Pulse\n0,96,70\n0.0167,96,71\n", start, twoSeconds);
        row("a stopwatch", "Time,SpO2,Pulse\n00:00,96,70\n00:01,96,71\n", start, twoSeconds);
        row("no unit", "t,SpO2,Pulse\n0,96,70\n1000,96,71\n", start, "!--time-unit");
        row("a named unit", "t,SpO2,Pulse\n0,96,70\n1000,96,71\n",
            "--started 2026-05-08T16:46:58 --time-unit milliseconds", twoSeconds);

        row("a pulse's heading", "Date,Time,SYS mmHg,DIA mmHg,Pulse Beats/Min\n2026-05-08,16:50,131,85,66\n", "",
            "131,85,66,,0,2026-05-08 16:50");
        row("an irregular beat",
            "Date;Time;Systolic;Diastolic;Pulse (bpm);Cardiac arrhythmia (IHB)\n2026-05-08;16:50;131;85;66;true\n", "",
            "131,85,66,1,0,2026-05-08 16:50");
        row("pulse pressure", "Date,BP,Pulse pressure\n2026-05-08 16:50,131/85,46\n", "",
            "131,85,,,0,2026-05-08 16:50");
        row("in Spanish", "Fecha;Hora;Sistólica;Diastólica;Pulso\n8 may 2026;4:50 p. m.;131;85;66\n", "",
            "131,85,66,,0,2026-05-08 16:50");

        row("the time first",
            "Time,Oxygen Level,Pulse Rate,Motion\n16:46:58 May 08 2026,96,70,0\n16:46:59 May 08 2026,96,71,0\n", "",
            twoSeconds);
        row("a dash before the time", "Date;Systolic;Diastolic\n25.06.2026 - 19:14;124 mmHg;78 mmHg\n", "",
            "124,78,,,0,2026-06-25 19:14");
        row("the time inside", "Date,Sys,Dia\nThu Jun 25 19:14:00 2026,124,78\n", "", "124,78,,,0,2026-06-25 19:14");

        const QByteArray oneDay = "Date,Time,SpO2(%),PR(bpm)\n5/8/2026,4:46:58 PM,96,70\n5/8/2026,4:46:59 PM,96,71\n";
        row("one unclear day", oneDay, "", "!--date-order");
        row("its start", oneDay, start, twoSeconds);

        row("Swedish months", "Datum,Tid,Sys,Dia,Puls\n5 maj 2026,09:30,126,82,68\n14 okt. 2025,08:30,135,88,66\n", "",
            "135,88,66,,0,2025-10-14 08:30 126,82,68,,0,2026-05-05 09:30");
        row("Polish months", "Data,Sys,Dia\n5 lis 2026 09:30,126,82\n5 paź 2026 09:30,135,88\n", "",
            "135,88,,,0,2026-10-05 09:30 126,82,,,0,2026-11-05 09:30");

        const QByteArray preamble = "User details\nFirst name;Test\nSurname;One\nDate of "
                                    "birth;1970-01-01\nGender;Female\n\nPeriod\nStart;2026-05-01\n\n";
        row("a long preamble", preamble + "Date;Time;Systolic;Diastolic;Pulse\n2026-05-08;16:50;131;85;66\n", "",
            "131,85,66,,0,2026-05-08 16:50");
        row("one over a narrow table", preamble + "Date;Sys;Dia\n2026-05-08 16:50;131;85\n", "",
            "131,85,,,0,2026-05-08 16:50");

        row("a wrong clock", "Date,Time,Systolic,Diastolic\nMar 3 2031,09:30,126,82\nMay 8 2026,16:50,131,85\n", "",
            "131,85,,,0,2026-05-08 16:50");
        row("a failed measurement", "Date,Sys,Dia\n2026-05-07 09:30,Err,0\n2026-05-08 16:50,131,85\n", "",
            "131,85,,,0,2026-05-08 16:50");
        row("only wrong clocks", "Date,Sys,Dia\n1999-01-01 09:30,126,82\n", "", "!Line 2: \"1999-01-01 09:30\"");

        const auto masimo = [](const char* second, const char* pulse) {
            return "05/08/26 16:46:" + QByteArray(second) + " SN=0000000001 SPO2=096% BPM=0" + pulse +
                   " DESAT=-- ALARM=0000 EXC=000800\r\n";
        };
        row("a terminal's log", masimo("58", "70") + masimo("59", "71"), "", twoSeconds);
        row("one with a banner and a damaged line",
            "=~= log =~=\n" + masimo("57", "7") + masimo("58", "70") + masimo("59", "71"), "", twoSeconds);
    }

    void aDevicesExport()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        const CallResult result = call(u"readings %"_s, options, {m_scratch.write("e.csv", file)});
        verify(result, result.out.section(u'\n', 1).simplified(), expected);
    }

    void aStudysTable_data()
    {
        addColumns();
        row("days as headings", "id,arm,1,2,3\nP1,patch,11,12,13\nP2,placebo,12,,\nP3,patch,13,14,14\n", "",
            "3: id arm 1=12 2=13 3=13.5");
        row("weeks as headings", "id,0,4,12\nP1,20,,\nP2,10,2,4\n", "", "2: id 0=15 4=2 12=4");
        const QByteArray people = "id,age,cpd\nA0,30,10\nA1,31,11\nA2,35,15\n";
        row("mean and SD", people + "Mean,32,12\nSD,2.65,2.65\n", "", "3: id age=32 cpd=12");
        row("in a language that it does not know", people + "Maximum,35,15\nMittelwert,32,12\nn,3,3\n", "",
            "3: id age=32 cpd=12");
        row("a last row that is none", people + "Zoe,36,20\n", "", "4: id age=33 cpd=14");
        row("short rows between semicolons", "id;weight;co;note\nA1;71,5\nA2;80,2;12\nA3;66,4;9;late\nA4;90,1\n", "",
            "4: id weight=77.05 co=10.5 note");
        row("between tabs", "id\tweight\tco\nA1\t71,5\nA2\t80,5\t12\nA3\t64,0\n", "", "3: id weight=72 co=12");
        row("three decimals", "id,fev1\n1,\"1,435\"\n2,\"2,437\"\n", "", "2: id=1.5 fev1!");
        row("or thousands", "id,income\n1,\"1,400\"\n2,900\n", "", "2: id=1.5 income!");
        row("three header rows",
            "ResponseId,Q1\nResponse ID,Your "
            "age?\n\"{\"\"ImportId\"\":1}\",\"{\"\"ImportId\"\":2}\"\nR_0x,30\nR_1x,31\nR_2x,35\n",
            "", "3: ResponseId Q1=32");
        row("labels and then units", "id,w\nPatient,Weight\n,kg\n1,70\n2,80\n3,90\n", "", "3: id=2 w=80");
    }

    void aStudysTable()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        const CallResult result = call(u"inspect % --json"_s, options, {m_scratch.write("t.csv", file)});
        const Json json = result.json();
        QStringList parts{u"%1:"_s.arg(json["rows"].get<int>())};
        for (const Json& column : json["columns"])
            parts << column["name"].get<QString>() + (column.contains("problem") ? u"!"_s
                                                      : column["mean"].is_null() ? QString()
                                                                                 : u'=' + plainNumber(column["mean"]));
        verify(result, parts.join(u' '), expected);
    }

    void aPatientList_data()
    {
        addColumns();
        row("a death", "Id,First name,Last name,BIRTHDATE,DEATHDATE\nS1,Ann,Example,1950-03-25,2021-04-02\n", "",
            "S1 Ann Example 1950-03-25 died 2021-04-02");
        row("a death without its day", "Name,DOB,Deceased\nAnn Example,1950-03-25,Y\nBob Day,1955-11-25,N\n", "",
            "!Line 2: \"Y\" under \"Deceased\": the patient has died");
        row("one under another heading",
            "Name,DOB,Status\nAnn Example,1950-03-25,Deceased\nBob Day,1955-11-25,Active\n", "--confirm",
            "P0002 Bob Day 1955-11-25");
        row("a practice's search",
            "EMIS Number,Full Name,Date of Birth,Mobile Telephone\n501,Ann Example,25-Mar-1970,07700 900001\n", "",
            "501 Ann Example 1970-03-25 07700 900001");
        row("a phone that may be another's", "Name,DOB,Emergency phone\nAnn Example,1970-03-25,07700 900001\n", "",
            "!--map phone='Emergency phone'");

        row("first and last", "Id,BIRTHDATE,FIRST,LAST,GENDER\nS1,1970-03-25,Ann,Example,F\n", "",
            "S1 Ann Example 1970-03-25 female");
        row("in Spanish", "Nombre;Apellidos;Fecha de nacimiento;Sexo\nAna;Ejemplo;25/03/1970;Mujer\n", "",
            "P0002 Ana Ejemplo 1970-03-25 female");
        row("in Korean", "이름,생년월일,성별\n김하나,1970-03-25,여\n", "", "P0002 김하나 1970-03-25 female");
        row("H and M", "Nombre;Nacimiento;Sexo\nAna;25/03/1970;M\nLuis;25/03/1971;H\n", "",
            "P0002 Ana 1970-03-25 | P0003 Luis 1971-03-25");
        const QByteArray coded = "Name,DOB,Sex,Smoking status\nAnn Example,1970-03-25,F,Current every day smoker\nBob "
                                 "Sample,1962-11-14,1,Ex-smoker\n";
        row("coded values", coded, "",
            "P0002 Ann Example 1970-03-25 female current | P0003 Bob Sample 1962-11-14 former");
        row("their meaning", coded, "--meaning sex:1=male,2=female",
            "P0002 Ann Example 1970-03-25 female current | P0003 Bob Sample 1962-11-14 male former");
        row("unknown headings", "Wer,Wann\nAnn Example,25.03.1970\n", "--map name=Wer,born=Wann",
            "P0002 Ann Example 1970-03-25");
        row("as practices keep them",
            "No.,NHS number,Forename(s),Surname,Date of birth "
            "(dd/mm/yyyy),Sex,Smoker,Contact\n1,943.0,Ji-woo,Na,05/11/1955,Man,no,0770\n",
            "", "943 Ji-woo Na 1955-11-05 male 0770");
        row("a name beside a surname", "Code,Patient name,Surname,Born\n943,Bob Day,Day,19551105\n", "",
            "943 Bob Day 1955-11-05");
        row("a rounded number", "id,name,dob\n9.43477E+11,Bob Day,1955-11-05\n", "", "!a spreadsheet has rounded");
        row("a first row without a date", "name,dob\nAnn Lee,tbd\nBob Day,1955-11-05\nCy Day,1956-11-05\n", "",
            "!Line 2: It has no date of birth");

        const QByteArray consent = "Name,DOB,Consent\nAnn Example,1970-03-25,Yes\n";
        row("consent", consent, "", "!--map research-consent=Consent");
        row("consent, passed over", consent, "--confirm", "P0002 Ann Example 1970-03-25");
        row("consent to contact", consent, "--map contact-consent=Consent", "P0002 Ann Example 1970-03-25 contact");
        row("consent to research", consent, "--map research-consent=Consent", "P0002 Ann Example 1970-03-25 research");

        row("a Windows code page", "Name,Date of birth\nZo\xEB Example,25/03/1970\n", "", "!--encoding");
        row("its name", "Name,Date of birth\nZo\xEB Example,25/03/1970\n", "--encoding windows-1252",
            "P0002 Zoë Example 1970-03-25");
        row("a Turkish one", "Ad\xFD Soyad\xFD,Do\xF0um tarihi\nI\xFE\xFDl Kaya,25.03.1970\n",
            "--encoding windows-1254", "P0002 Işıl Kaya 1970-03-25");
    }

    void aPatientList()
    {
        QFETCH(QByteArray, file);
        QFETCH(QString, options);
        QFETCH(QString, expected);
        const TestClinic store;
        const CallResult result = call(u"patient import % %"_s, options, {store->folder(), store.write("l.csv", file)});
        QStringList added;
        for (Id id = store.patient + 1; id <= patientCount(*store); ++id) {
            const Patient one = recordOf(*store, id).patient;
            QStringList parts{one.code,
                              one.name,
                              one.born.toString(Qt::ISODate),
                              qtNameOf(one.sex),
                              qtNameOf(one.smoking.on(today())),
                              one.phone};
            parts << QStringList(one.died.isValid(), u"died "_s + one.died.toString(Qt::ISODate))
                  << QStringList(one.allowsContact, u"contact"_s) << QStringList(one.researchConsent, u"research"_s);
            parts.removeAll(u"unknown"_s);
            added << parts.join(u' ').simplified();
        }
        verify(result, added.join(u" | "), expected);
        QVERIFY(result.status == 0 || added.isEmpty());
    }

    void anOximeterThatLogsSeldomGivesASoundSessionOrSaysWhyNot()
    {
        for (const int step : {3, 4, 10}) {
            const TestClinic store;
            QByteArray file = "Time,SpO2,Pulse\n";
            for (int second = 0; second < 200; second += step)
                file += QDateTime(QDate(2026, 5, 9), QTime(9, 0)).addSecs(second).toString(Qt::ISODate).toUtf8() +
                        (second < 150 ? ",96,70\n" : ",84,70\n");
            QCOMPARE(command("import % % --patient A1", {store->folder(), store.write("e.csv", file)}).status, 0);
            const Session session = recordOf(*store, store.patient).sessions.at(0);
            QCOMPARE(session.validSamples(), 120 / step);
            QCOMPARE(session.shortfall().left(41),
                     step < 10 ? QString() : u"The oximeter logged only every 10 seconds"_s);
            QCOMPARE(openAlertsOf(*store).size(), 1);
        }
    }

    void aWaveNeedsNoHeader()
    {
        SimulatedWave source(25, 1);
        QByteArray one, two;
        for (int point = 0; point < 25 * 30; ++point) {
            const QByteArray value = QByteArray::number(qRound(500 * source.next(72, 14)));
            one += value + '\n';
            two += QByteArray::number(point) + ';' + value + '\n';
        }
        VERIFY_NEAR(
            command("pulse-wave % --column 1 --rate 25", {m_scratch.write("w.csv", one)}).json()["pulse"].get<double>(),
            72, 1);
        VERIFY_NEAR(
            command("pulse-wave % --column 2 --rate 25", {m_scratch.write("w.csv", two)}).json()["pulse"].get<double>(),
            72, 1);
    }

    void aForecastReadsDiariesOfAnyShape()
    {
        const auto forecastOf = [&](const QByteArray& file) {
            return command("forecast % --days 1 --method last-week", {m_scratch.write("f.csv", file)}).out;
        };
        VERIFY_CONTAINS(forecastOf("id,day1,day2,day3,day4\nA,11,11,11,11\nB,21,21,21,21\n"), "B,5,21");
        VERIFY_CONTAINS(forecastOf("year,month,day,cigarettes\n2026,10,30,5\n2026,10,31,5\n2026,11,1,5\n"),
                        "2026-11-02,5");
    }
};

NICO_SUITE(ImportCasesTest)

} // namespace nico::test

#include "import_cases_test.moc"
