#include "core/table/writers/table_writer.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// A service brings its own spreadsheet, perhaps more than once.
class CaseloadTest : public QObject {
    Q_OBJECT

    static inline const QByteArray header = "Client ID,Name,DOB,Quit date,Aids,4-week outcome,4-week CO,12-week "
                                            "outcome,FTND,Advisor,Site,Next appointment,Medication,Notes\n",
                                   ann = "C1,Ann Lee,25/03/1970,01/09/2026,Patches + "
                                         "gum,Quit,3,,7,Pat,North,14/01/2027 09:30,Clozapine,Night shifts\n",
                                   bob = "C2,Bob Day,05/11/1955,15/09/2026,Champix,LTFU,,,,Sam,South,,,\n";

    static CallResult bringIn(const TestClinic& store, const QByteArray& rows, const char* options = "")
    {
        return command(("patient import % % --json " + QByteArray(options)).trimmed(),
                       {store->folder(), store.write("caseload.csv", header + rows)});
    }

    static PatientRecord recordWith(const TestClinic& store, const char* code)
    {
        return recordOf(*store, requirePatient(*store, toQt(code)));
    }

    static QString outcomesOf(const TestClinic& store, const char* code)
    {
        QStringList outcomes;
        for (const Episode& episode : recordWith(store, code).episodes)
            for (const int weeks : {4, 12})
                outcomes << labelOf(episode.followUp(weeks, {}, today()));
        return outcomes.join(u" | ");
    }

private slots:
    void init() { FakeClock::moveTo(QDate(2027, 1, 4)); }
    void cleanup() { setClock({}); }

    void aRowBringsAllOfItsCare()
    {
        const TestClinic store;
        VERIFY_CONTAINS(bringIn(store, ann).err,
                        "New advisers, who have no login until an administrator sets their password: Pat.");
        const PatientRecord record = recordWith(store, "C1");
        const Attempt& attempt = record.episodes.at(0).attempt;
        QCOMPARE(outcomesOf(store, "C1"), u"Quit, CO-verified (imported, with no visit) | Lost, counted as smoking"_s);
        QVERIFY(attempt.quitDate == QDate(2026, 9, 1) && attempt.aids == (Aids{Aid::Patch, Aid::Gum}));
        QCOMPARE(record.patient.site + record.patient.medicines + record.patient.note, u"NorthClozapineNight shifts"_s);
        QCOMPARE(record.bookedAppointment()->due, QDateTime(QDate(2027, 1, 14), QTime(9, 30)));
        QVERIFY(record.ftnds.at(0).total() == 7 && std::isnan(record.ftnds[0].heaviness()) &&
                record.visits.at(0).co == 3);

        const Login pat{u"pat"_s, u"a long password"_s};
        VERIFY_FAILS(Clinic::open(store->folder(), pat), "is wrong");
        QCOMPARE(addUser(*store, pat, Role::Clinician), attempt.clinician);
        QVERIFY(Clinic::open(store->folder(), pat));
        QCOMPARE(command("export % --format csv --all-patients --out %", {store->folder(), store.path("out")}).status,
                 0);
        QVERIFY(!folderHolds(store.path("out"), u"Night"_s) && !folderHolds(store.path("out"), u"North"_s));
    }

    void importingAgainAddsOnlyWhatIsNewAndUndoesNoCorrection()
    {
        const TestClinic store;
        bringIn(store, ann + bob);
        QCOMPARE(command("attempt edit % --patient C1 --quit-date 2026-08-01", {store->folder()}).status, 0);
        QCOMPARE(command("visit void % --patient C1 --reason mistake", {store->folder()}).status, 0);
        const QString before = withoutAudit(dumpOf(*store));
        QCOMPARE(bringIn(store, bob + ann).json()["known"].get<int>(), 2);
        QCOMPARE(withoutAudit(dumpOf(*store)), before);

        const QByteArray reached = QByteArray(bob).replace("LTFU", "Not quit"),
                         again = "C2,Bob Day,05/11/1955,20/09/2026,Vape,Self-reported,,,,Sam,South,,,\n";
        QCOMPARE(bringIn(store, reached + again).json()["outcomes"].get<int>(), 2);
        QCOMPARE(
            outcomesOf(store, "C2"),
            u"Not quit (imported, with no visit) | Not quit | Quit, self-reported (imported, with no visit) | Lost, counted as smoking"_s);
    }

    void aCorrectedListCorrectsWhatItBroughtOnceThatIsAgreed()
    {
        const TestClinic store;
        bringIn(store, ann);
        const QByteArray corrected = QByteArray(ann).replace("01/09", "20/09").replace("Quit,3", "Not quit,3");
        const CallResult asked = bringIn(store, corrected);
        QCOMPARE(asked.status, 1);
        VERIFY_CONTAINS(asked.err, "Line 2: The quit date, from 1 Sept 2026 to 20 Sept 2026.");
        QCOMPARE(bringIn(store, corrected, "--confirm").json()["attempts"].get<int>(), 0);
        const PatientRecord record = recordWith(store, "C1");
        QVERIFY(record.episodes.size() == 1 && record.visits.size() == 1 && record.ftnds.size() == 1);
        QCOMPARE(record.episodes[0].attempt.quitDate, QDate(2026, 9, 20));
        QCOMPARE(outcomesOf(store, "C1"), u"Not quit (imported, with no visit) | Lost, counted as smoking"_s);
    }

    void aForgottenColumnIsFilledInButNothingThatWasCleared()
    {
        const TestClinic store;
        const auto import = [&](const char* content) {
            return command("patient import % %", {store->folder(), store.write("l.csv", content)}).out;
        };
        import("ID,Name,DOB,Phone,Quit date\nC1,Ann Lee,1970-03-25,0111,2026-09-01\n");
        Patient cleared = recordWith(store, "C1").patient;
        cleared.phone.clear();
        savePatient(*store, cleared);
        VERIFY_CONTAINS(
            import("ID,Name,DOB,Phone,Quit date,M/F,Patch,Gum\nC1,Ann Lee,1970-03-25,0111,2026-09-01,F,Y,N\n"),
            "differs from the clinic's");
        const PatientRecord record = recordWith(store, "C1");
        QVERIFY(record.patient.sex == Sex::Female && record.patient.phone.isEmpty());
        QVERIFY(record.episodes.at(0).attempt.aids == Aids{Aid::Patch});
    }

    void anOutcomeIsReadByWhatItsHeadingAsks()
    {
        const auto outcomesUnder = [](const QByteArray& above, const QByteArray& heading, const QByteArray& cell) {
            const TestClinic store;
            const QByteArray file =
                above + "ID,Name,DOB,Quit date," + heading + "\nC1,Ann Lee,1970-03-25,2026-09-01," + cell + '\n';
            const CallResult result = command("patient import % %", {store->folder(), store.write("l.csv", file)});
            return result.status == 0 ? outcomesOf(store, "C1").remove(u" (imported, with no visit)"_s) : result.err;
        };
        VERIFY_CONTAINS(outcomesUnder("", "Quit at 4 weeks?", "Y"), "Quit, self-reported | Lost");
        VERIFY_CONTAINS(outcomesUnder("", "Smoking at 4 weeks", "Yes"), "Not quit | Lost");
        VERIFY_CONTAINS(outcomesUnder("", "Week 4", "Yes"), "--meaning outcome-4:Yes=");
        VERIFY_CONTAINS(outcomesUnder(",,,,12 weeks\n", "Outcome", "Not quit"), "smoking | Not quit");
    }

    void anotherPersonsPressureIsNotTaken()
    {
        const TestClinic store;
        const QString file =
            store.write("bp.csv", "Date,Time,Systolic,Diastolic,Name\n2026-12-14,13:01,178,104,Someone Else\n");
        VERIFY_CONTAINS(command("import % % --patient A1", {store->folder(), file}).err,
                        "does not plainly name this patient");
    }

    void aRememberedOrderOfDatesYieldsToAFilesOwn()
    {
        const TestClinic store;
        const auto import = [&](const char* rows, const char* options) {
            return command(("diary import % % --patient A1 " + QByteArray(options)).trimmed(),
                           {store->folder(), store.write("d.csv", "Date,Cigarettes\n" + QByteArray(rows))})
                .err;
        };
        VERIFY_CONTAINS(import("03/04/2026,5\n", "--date-order mdy"), "to 4 Mar 2026");
        VERIFY_CONTAINS(import("05/06/2026,5\n", ""), "to 6 May 2026");
        VERIFY_CONTAINS(import("01/12/2026,5\n02/12/2026,6\n03/12/2026,7\n", ""), "to 3 Dec 2026");
    }

    void aVisitOverrulesAnImportedOutcome()
    {
        const TestClinic store;
        bringIn(store, ann);
        QCOMPARE(command("visit add % --patient C1 --date 2026-09-30 --since-day-14 more", {store->folder()}).status,
                 0);
        QCOMPARE(outcomesOf(store, "C1"), u"Not quit | Lost, counted as smoking"_s);
    }

    void allBadRowsAreListedAtOnceAndTheRestIsTakenOnRequest()
    {
        const TestClinic store;
        const QByteArray rows =
            ann + "C3,Cy Day,not known,,,,,,,,,,,\nA1,Someone Else,25/03/1990,,,,,,,,,,,\n"
                  "C4,Di Fox,25/03/1980,01/01/2027,,Quit,,,,,,,,\nC5,Ed Ng,25/03/1980,01/09/2026,Hypnosis,,,,,,,,,\n"
                  "C6,Flo Li,25/03/1980,01/09/2026,,CO verified,25,,,,,,,\nC7,Gus Po,25/03/1980,,,,,,,,,,a,b,c\n";
        const CallResult refused = bringIn(store, rows);
        for (const char* cause :
             {"Line 3: \"not known\" under \"DOB\"", "Line 4: Another patient already has the ID", "Line 5: \"Quit\"",
              "Line 6: \"Hypnosis\"", "Line 7: \"25\"", "Line 8: It has more values", "Import the other 1?"})
            VERIFY_CONTAINS(refused.err, cause);
        QCOMPARE(bringIn(store, rows, "--dry-run").json()["rows_left_out"].get<int>(), 6);
        QVERIFY(refused.status == 1 && patientCount(*store) == 1 && viewUsers(*store).size() == 1);
        QCOMPARE(bringIn(store, rows, "--confirm").json()["added"].get<int>(), 1);
    }

    void anErasedPatientComesBackOnlyWhenThatIsAskedFor()
    {
        const TestClinic store;
        bringIn(store, ann + bob);
        QCOMPARE(command("patient edit % --id C1 --name Lee-Smith", {store->folder()}).status, 0);
        erasePatient(*store, requirePatient(*store, u"C1"_s));
        QVERIFY(!dumpOf(*store).contains(u"Ann Lee") && !dumpOf(*store).contains(u"1970-03-25"));
        VERIFY_CONTAINS(bringIn(store, ann + bob, "--confirm").err,
                        "have been erased were left out, on these lines: 2.");
        QCOMPARE(patientCount(*store), 2);
        QCOMPARE(bringIn(store, ann + bob, "--bring-back").json()["added"].get<int>(), 1);
    }

    void aDangerousReadingAndADeathAreNotPassedOver()
    {
        const TestClinic store;
        const auto import = [&](const char* content) {
            return command("patient import % %", {store->folder(), store.write("l.csv", content)});
        };
        VERIFY_CONTAINS(import("Name,DOB,Baseline CO\nAnn Lee,1970-03-25,64\n").out, "Medical alerts raised: 1");
        VERIFY_CONTAINS(import("Name,DOB,Died\nAnn Lee,1970-03-25,2026-12-01\n").err, "died on 1 Dec 2026");
        VERIFY_CONTAINS(import("Name,DOB,Quit date,Outcome,CO\nAl Ng,1970-03-25,2026-09-01,Quit,3\n").err,
                        "--map co-4=CO");
    }

    void someoneIsKnownByNameAndBirthDate()
    {
        const TestClinic store;
        const auto added = [&](const char* content) {
            return command("patient import % % --json", {store->folder(), store.write("l.csv", content)})
                .json()["added"]
                .get<int>();
        };
        QCOMPARE(added("ID;Surname;First "
                       "name;DOB\n;O'Neil;Sam;04/05/1975\nA1;Quillfeather;Zoe;03/02/1970\n7;Na;Jo;25/03/1980\n"),
                 2);
        QCOMPARE(added("Hosp No,Name,DOB\nH2,Sam O'Neil,1975-05-04\n"), 0);
        QCOMPARE(added("ID,Name,DOB\n7,Jo Na,1980-03-25\n8,Jo Na,1980-03-25\n"), 1);
    }

    void choicesAreRememberedForTheSameColumnsButAnEncodingOnlyWhereItIsNeeded()
    {
        const TestClinic store;
        const auto import = [&](const char* row, const char* options) {
            return command(("patient import % % " + QByteArray(options)).trimmed(),
                           {store->folder(), store.write("l.csv", "Wer,Wann,G\n" + QByteArray(row))})
                .status;
        };
        QCOMPARE(
            import("Zo\xEB A,01/02/1970,2\n",
                   "--map name=Wer,born=Wann,sex=G --meaning sex:2=female --date-order mdy --encoding windows-1252"),
            0);
        QCOMPARE(import("Zo\xEB B,01/03/1971,2\n", ""), 0);
        QCOMPARE(import("Zoë C,01/04/1972,2\n", ""), 0);
        for (const auto& [code, name] : {std::pair("P0003", u"Zoë B"_s), {"P0004", u"Zoë C"_s}}) {
            const Patient patient = recordWith(store, code).patient;
            QVERIFY(patient.name == name && patient.born.month() == 1 && patient.sex == Sex::Female);
        }
    }

    void aWorkbooksOtherSheetsOfPatientsAreNotPassedOver()
    {
        const TestClinic store;
        const QStringList headings{u"Name"_s, u"DOB"_s};
        const QString book = store.path("advisers.xlsx");
        writeXlsx(book, {{u"Pat"_s, {headings, {u"Ann Lee"_s, u"1970-03-25"_s}}, 2},
                         {u"Sam"_s, {headings, {u"Bob Day"_s, u"1955-11-05"_s}}, 2}});
        const CallResult asked = command("patient import % %", {store->folder(), book});
        QCOMPARE(asked.status, 1);
        VERIFY_CONTAINS(asked.err, "have the same columns");
        for (const QString& sheet : {u"1 Pat"_s, u"2 Sam"_s})
            QCOMPARE(command("patient import % % --sheet %", {store->folder(), book, sheet}).status, 0);
        QCOMPARE(patientCount(*store), 3);
    }
};

NICO_SUITE(CaseloadTest)

} // namespace nico::test

#include "caseload_test.moc"
