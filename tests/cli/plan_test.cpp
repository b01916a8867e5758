#include "core/base/text/dates.h"
#include "core/clinic/views/today.h"
#include "core/records/plans/diary_entry.h"
#include "core/records/plans/tracking.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

class PlanTest : public QObject {
    Q_OBJECT

    static void setToday(int dayOfMarch)
    {
        setClock(QDate(2024, 3, 1).addDays(dayOfMarch - 1).startOfDay().addSecs(36000));
    }
    static CallResult forPatient(const TestClinic& store, const char* name, const QByteArray& rest,
                                 const QStringList& values = {})
    {
        return command((name + QByteArray(" % --patient A1 ") + rest).constData(),
                       QStringList{store->folder()} + values);
    }
    static QString goalsOf(const Json& week)
    {
        QStringList goals;
        for (const Json& day : week["days"])
            goals << toQt(day["goal"].dump());
        return goals.join(u' ');
    }

private slots:
    void init() { setToday(14); }
    void cleanup() { setClock({}); }

    void pastedTextIsReadInEachUsualShape()
    {
        const auto read = [](const QString& text) {
            QStringList entries;
            for (const DayCount& entry : parseCounts(text, QDate(2024, 3, 1)))
                entries << u"%1:%2"_s.arg(dateOf(entry.day).day()).arg(entry.count);
            return entries.join(u' ');
        };
        for (const char* text : {"12,10,,0", "12, 10, -, 0", "12 10 - 0", "12\t10\t\t0\r\n", "12\n10\n\n0\n",
                                 "12;10\n;0", "2024-03-01\t12\n2 Mar 2024\t10\n2024-03-03\t\n4.3.2024;0"})
            QCOMPARE(read(toQt(text)), u"1:12 2:10 4:0"_s);
        QCOMPARE(read(u"2,5\n3"_s), u"1:2.5 2:3"_s);
        VERIFY_FAILS(read(u"12 ten"_s), "\"ten\" is not a number");
    }

    void theDiaryKeepsGapsAndAsksAboutSlipsAndChanges()
    {
        const TestClinic store;
        QCOMPARE(forPatient(store, "diary set", "--from 2024-03-01 --counts 12,10,,0").status, 0);
        VERIFY_CONTAINS(forPatient(store, "diary set", "--from 2024-03-05 --counts 9,99").err,
                        "unusually many cigarettes: 99 on 6 Mar 2024");
        VERIFY_CONTAINS(forPatient(store, "diary set", "--from 2024-03-02 --counts 11").err,
                        "2 Mar 2024 from 10 to 11");
        VERIFY_CONTAINS(forPatient(store, "diary set", "--from 2024-03-14 --counts 9,9").err,
                        "15 Mar 2024 is in the future");
        QCOMPARE(forPatient(store, "diary set", "--from 2024-03-02 --counts 11 --confirm").status, 0);
        QCOMPARE(forPatient(store, "diary set", "--from 2024-03-02 --to 2024-03-03 --recalled 15").status, 0);
        QCOMPARE(forPatient(store, "diary set", "--from 2024-03-01 --clear --confirm").status, 0);
        QVERIFY(forPatient(store, "diary show", "--json").json() == Json::parse(R"([
            {"date": "2024-03-02", "cigarettes": 11, "recalled": false, "goal": null},
            {"date": "2024-03-03", "cigarettes": 15, "recalled": true, "goal": null},
            {"date": "2024-03-04", "cigarettes": 0, "recalled": false, "goal": null}])"));
        QCOMPARE(databaseOf(*store).integer("SELECT count(*) FROM earlier_values WHERE source = 'diary_days'"), 2);
        QCOMPARE(checkClinic(*store), QStringList());
    }

    void anImportTakesOnlyThePatientsOwnRealRows()
    {
        const TestClinic store;
        const auto import = [&](const char* name, const char* content, const char* options = "") {
            return forPatient(store, "diary import", (QByteArray("% ") + options).trimmed(),
                              {store.write(name, content)});
        };
        VERIFY_CONTAINS(import("a.csv", "person_id,date,cigarettes\n1,2024-03-01,5\n").err,
                        "not plainly name this patient, but: 1");
        VERIFY_CONTAINS(import("simulated.csv", "date,cigarettes\n2024-03-01,5\n").err, "only go into a demo clinic");
        VERIFY_CONTAINS(import("a.csv", "day,cigarettes\n1,5\n").err, "Give the date of day 1");
        QCOMPARE(import("a.csv", "Patient;Date;Cigs\nB2;01.03.2024;40\na1;01.03.2024;5\n").status, 0);
        QCOMPARE(import("a.csv", "day,cigarettes\n2,6\n", "--from 2024-03-01").status, 0);
        const CountSeries diary = recordOf(*store, store.patient).tracking.diary;
        QCOMPARE(diary.size(), 2);
        QCOMPARE(diary[0].count, 5);
        QCOMPARE(dateOf(diary[1].day), QDate(2024, 3, 2));
    }

    void fromTheQuitDateTheGoalIsZeroAlsoAfterALapse()
    {
        const TestClinic store;
        QCOMPARE(goalsOf(forPatient(store, "plan set", "--quit-date 2024-03-18 --json").json()["weeks"][0]),
                 u"null null null 0 0 0 0"_s);
        const auto standingAfter = [&](const char* entries) {
            forPatient(store, "diary set", entries);
            return toQt(forPatient(store, "plan show", "--json").json()["standing"].get<std::string>());
        };
        setToday(28);
        QCOMPARE(standingAfter("--from 2024-03-15 --counts 20,20,20,0,0,0"), u"on-track"_s);
        QCOMPARE(standingAfter("--from 2024-03-21 --counts 2,0"), u"lapse"_s);
        QCOMPARE(standingAfter("--from 2024-03-23 --counts 15,18,20"), u"relapse"_s);
        QCOMPARE(goalsOf(forPatient(store, "plan issue", "--json").json()["weeks"][1]), u"0 0 0 0 0 0 0"_s);
        QCOMPARE(viewToday(*store).items.at(0).kind, WorklistItem::Kind::OffPlan);
        QCOMPARE(forPatient(store, "plan end", "--reason moved").status, 0);
        QVERIFY(viewToday(*store).items.empty());
        VERIFY_CONTAINS(forPatient(store, "plan issue", "--json").err, "has no plan");
    }

    void aMistakenQuitDateLeavesNoTrace()
    {
        const TestClinic store;
        forPatient(store, "diary set", "--from 2024-03-01 --counts 20");
        QVERIFY(forPatient(store, "plan set", "--quit-date 2023-04-01 --json --confirm").json()["diary"][0]["goal"] ==
                0);
        VERIFY_CONTAINS(forPatient(store, "plan set", "--quit-date 2024-04-01").err, "correct the attempt");
        QCOMPARE(forPatient(store, "attempt edit", "--quit-date 2024-04-01").status, 0);
        QVERIFY(forPatient(store, "plan show", "--json").json()["diary"][0]["goal"].is_null());
        setToday(60);
        VERIFY_CONTAINS(forPatient(store, "plan set", "--kind learned-rate --quit-date 2024-09-01").err,
                        "the last four weeks");
    }

    void aWeekStaysAsIssuedAndIsJudgedLater()
    {
        const TestClinic store;
        const char* const cutDown = "--kind fixed-share --share 0.75 --quit-date 2024-09-01 --json";
        VERIFY_CONTAINS(forPatient(store, "plan set", cutDown).err, "Cutting down starts from the diary");
        QVERIFY(recordOf(*store, store.patient).tracking.plans.empty());
        forPatient(store, "diary set", "--from 2024-03-01 --counts 20,20,20,20,20,20,20,20,20,20,20,20,20");
        const Json first = forPatient(store, "plan set", cutDown).json();
        QCOMPARE(goalsOf(first["weeks"][0]), u"15 15 15 15 15 15 15"_s);
        // 15 x 0.75^10 is the first that is under one a day.
        QCOMPARE(first["zero_date"]["likely"].get<QString>(), u"2024-05-24"_s);
        QVERIFY(forPatient(store, "plan issue", "--json").json()["weeks"] == first["weeks"]);

        setToday(21);
        forPatient(store, "diary set", "--from 2024-03-15 --counts 15,19,20,20,20,20");
        const Json second = forPatient(store, "plan issue", "--json --handout %", {store.path("week.pdf")}).json();
        QVERIFY(second["weeks"][0] == first["weeks"][0]);
        QVERIFY(second["standing"] == "drifting");
        QCOMPARE(goalsOf(second["weeks"][1]), u"17 17 17 17 17 17 17"_s);
        const QString handout = textOfPdf(store.path("week.pdf"));
        QCOMPARE(handout.count(u'□'), 7 * 17);
        VERIFY_CONTAINS(handout, "Page 1 of 1");
        forPatient(store, "report", "--out %", {store.path("report.pdf")});
        VERIFY_CONTAINS(textOfPdf(store.path("report.pdf")), "15 Mar 2024 6 114 90 1 of 6 120");
    }

    void aFileIsForecastAfterEachPersonsLastEntry()
    {
        const Scratch scratch;
        const auto forecast = [&](const char* content) {
            return command("forecast % --days 2 --method last-week", {scratch.write("d.csv", content)});
        };
        QCOMPARE(forecast("person_id,day,cigarettes\n007,2,4\nb,5,0\n007,1,4\n007,3,\nb,6,0\n").out,
                 u"person_id,day,forecast,low,high\n007,3,4,4,4\n007,4,4,4,4\nb,7,0,0,0\nb,8,0,0,0\n"_s);
        VERIFY_CONTAINS(forecast("id,Date,cigarettes\n007,27 Feb 2024,4\n007,28 Feb 2024,4\n").out,
                        "007,2024-02-29,4,4,4\n007,2024-03-01,");
        VERIFY_CONTAINS(forecast("date,cigarettes\n45350,4\n45351,4\n").out, ",2024-03-01,4,4,4\n");
        VERIFY_CONTAINS(forecast("day,cigarettes\n1,4\n1,5\n").err, "Lines 2 and 3 give one person two counts");
        VERIFY_CONTAINS(forecast("day,cigarettes\n1,4\n2,-9\n").err,
                        "Line 3: \"-9\" under \"cigarettes\": it must be from 0 to 200");
        VERIFY_CONTAINS(forecast("day,drinks\n1,4\n").err, "cigarettes");
        QCOMPARE(command("forecast example").status, 2);
        const Json scores = command("forecast example --train 56 --holdout 28 --method default,training-mean").json();
        QVERIFY(scores["default"]["people"] > 80 && scores["default"]["mae"] < scores["training-mean"]["mae"]);
    }
};

NICO_SUITE(PlanTest)

} // namespace nico::test

#include "plan_test.moc"
