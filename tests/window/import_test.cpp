#include "core/clinic/views/figures.h"
#include "core/numeric/random.h"
#include "tests/support/records.h"
#include "tests/support/window_driver.h"
#include <QRegularExpression>

namespace nico::test {
namespace {

/// A SIMULATED service's spreadsheet, with its own count of its rows.
struct Spreadsheet {
    QByteArray csv = "Stop-smoking service (simulated)\n\nRef;Client name;DOB;Sex;Consent;Quit date;Aids;Wk 4;CO at 4 "
                     "weeks;FTND;Advisor;Site;Next appt\n";
    /// By "all", adviser and site.
    std::map<QString, PerValue<Outcome, int>> counts;

    explicit Spreadsheet(int rows)
    {
        Random random(4);
        for (int row = 0, client = 0; row < rows; ++row) {
            // Some come back for a second attempt, at times before the first was followed up.
            const bool isReturn = row % 9 == 8;
            client += isReturn ? 0 : 1;
            m_quitDate =
                isReturn ? m_quitDate.addDays(5 + random.below(100)) : QDate(2025, 9, 1).addDays(random.below(300));
            addRow(random, client, row % 150 == 70);
        }
    }

private:
    void addRow(Random& random, int client, bool isBad)
    {
        const auto oneOf = [&](const QStringList& values) { return values[random.below(sizeOf(values))]; };
        const QString outcome = oneOf({u"Quit"_s, u"quit"_s, u"Not quit"_s, u"LTFU"_s, u"Z"_s}),
                      adviser = oneOf({u"Pat"_s, u"Sam"_s, u"Kim"_s}),
                      site = client % 3 == 0 ? u"North"_s : u"Harbour Street"_s;
        const bool hasQuit = outcome.toLower() == u"quit";
        const int co = hasQuit && random.chance(0.8) ? 1 + random.below(12) : 0;
        csv += QStringList{u"S%1"_s.arg(1000 + client),
                           u"Simulated Client %1"_s.arg(client),
                           isBad ? u"not known"_s : QDate(1950, 1, 1).addDays(19L * client).toString(u"dd/MM/yyyy"),
                           client % 2 == 0 ? u"1"_s : u"2"_s,
                           u"Y"_s,
                           m_quitDate.toString(u"dd/MM/yyyy"),
                           oneOf({u"Patch + gum"_s, u"Champix"_s, u"NRT"_s, u"E-cig"_s, QString()}),
                           outcome,
                           co > 0 ? QString::number(co) : QString(),
                           QString::number(random.below(11)),
                           adviser,
                           site,
                           client % 10 == 0 ? u"14/01/2027 09:30"_s : QString()}
                   .join(u';')
                   .toUtf8() +
               '\n';
        const Outcome quit = co > 0 && co < 10 ? Outcome::Verified : Outcome::SelfReported;
        for (const QString& group : isBad ? QStringList() : QStringList{u"all"_s, adviser, site})
            ++counts[group][hasQuit ? quit : outcome == u"LTFU" ? Outcome::Lost : Outcome::NotQuit];
    }

    QDate m_quitDate;
};

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private slots:
    void aServiceMovesInAndItsFiguresAreItsSpreadsheets()
    {
        const FakeClock clock(QDate(2027, 1, 4));
        const TestClinic store;
        const Spreadsheet sheet(900);
        const QString path = store.write("caseload.csv", sheet.csv);
        WindowDriver user;
        user.logIn(store->folder());
        user.click("goPatients");
        const auto bringIn = [&](const std::function<void()>& choose, const QString& result) {
            user.expectFile(path);
            user.expect("readingDialog", [&] {
                choose();
                user.see(u"Rows read: 894"_s);
                user.choose("readingTabs", u"Rows left out (6)"_s);
                user.see(u"Line 524: \"not known\" under \"DOB\""_s);
                user.snap("importBadRows");
                user.click("accept");
            });
            user.expect("question");
            user.expect("message", [&] {
                VERIFY_CONTAINS(user.text(), result);
                QApplication::activeModalWidget()->close();
            });
            user.click("importPatients");
        };
        const auto choose = [&] {
            user.see(u"Column \"Consent\" may hold"_s);
            user.snap("import");
            user.choose("pick_Consent", u"May be contacted"_s);
            user.see(u"Rows read"_s);
            user.choose("readingTabs", u"Coded values"_s);
            user.choose("pick_sex:1", u"Male"_s);
            user.choose("pick_sex:2", u"Female"_s);
            user.choose("pick_outcome-4:Z", u"Not quit"_s);
            user.snap("importValues");
            user.choose("readingTabs", u"The file"_s);
            user.snap("importFile");
        };
        bringIn(choose, u"Quit attempts added: 894."_s);

        const ServiceFigures figures = viewFigures(*store, QDate(2025, 1, 1), today());
        std::map<QString, PerValue<Outcome, int>> counts{{u"all"_s, figures.everyone.tallies[0].outcomes}};
        for (const Split split : {Split::Clinician, Split::Site})
            for (const GroupFigures& group : figures.splits[split])
                counts[group.name] = group.tallies[0].outcomes;
        QVERIFY(counts == sheet.counts);
        QCOMPARE(figures.everyone.tallies[0].imported, 894);
        const Patient first = recordOf(*store, requirePatient(*store, u"S1001"_s)).patient;
        QVERIFY(first.sex == Sex::Female && first.allowsContact && !first.researchConsent);

        const auto storedRows = [&] {
            // The daily backup is made meanwhile.
            const QStringList rows = dumpOf(*store).split(u'\n').filter(
                QRegularExpression(u"^(?!audit|backups|ledger|key_file|settings|sqlite_)"_s));
            return QSet(rows.begin(), rows.end());
        };
        const auto before = storedRows();
        bringIn([] {}, u"Patients added: 0."_s);
        QCOMPARE((storedRows() - before).values().join(u' '), QString());
        user.type("search", u"S1010"_s);
        user.see(u"(imported, with no visit)"_s);
        user.snap("importedPatient");
    }

    void aFileThatCannotBeDecodedAsksForItsEncodingAndThenWhoseRowsToTake()
    {
        const TestClinic store;
        WindowDriver user;
        user.openPatientOf(store);
        user.choose("patientTabs", u"Diary"_s);
        user.expectFile(store.write("diary.csv", "Name,Date,Cigarettes\nZo\xEB,01/02/2024,12\nBob,01/02/2024,3\n"));
        user.expect("readingDialog", [&] {
            user.see(u"is not UTF-8 text"_s);
            user.choose("encoding", u"Western"_s);
            user.see(u"day or the month first"_s);
            user.click("accept");
            user.see(u"Settle what it says"_s);
            user.choose("dateOrder", u"Day, month"_s);
            user.choose("person", u"Zoë"_s);
            user.see(u"Rows read: 1."_s);
            user.snap("importDiary");
            user.click("accept");
        });
        user.click("importDiary");
        const CountSeries diary = recordOf(*store, store.patient).tracking.diary;
        QVERIFY(diary.size() == 1 && diary[0].count == 12 && dateOf(diary[0].day) == QDate(2024, 2, 1));
    }

    void aStudysTableAsksHowItIsReadOnlyIfItMust()
    {
        const TestClinic store;
        WindowDriver user;
        user.logIn(store->folder());
        user.click("goResearch");
        const QString path = store.write("t.csv", "town,age\nM\xE1laga,40\nLe\xF3n,999\nVigo,50\n");
        user.expectFile(path);
        user.expect("readingDialog", [&] {
            user.choose("encoding", u"Western"_s);
            user.see(u"Málaga"_s);
            user.click("accept");
        });
        user.click("openFile");
        user.see(u"t.csv: 3 rows"_s);
        user.expectForm("readingDialog", {{"headerLine", u"0"_s}});
        user.click("changeReading");
        user.see(u"t.csv: 4 rows"_s);
        user.snap("studyReading");
        user.expectFile(path);
        user.click("openFile");
        user.see(u"t.csv: 3 rows"_s);
    }
};

NICO_SUITE(ImportTest)

} // namespace nico::test

#include "import_test.moc"
