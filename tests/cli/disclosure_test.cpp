#include "core/base/crypto/secret.h"
#include "core/base/system/files.h"
#include "core/records/care/pseudonymisation.h"
#include "core/table/readers/read_table.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <QRegularExpression>

#include <set>

namespace nico::test {

/// What leaves the program says what it should, and no more.
class DisclosureTest : public QObject {
    Q_OBJECT

    static inline const QDate exportDay{2025, 6, 18};

    static Id addConsenting(const TestClinic& store, const QString& code)
    {
        return savePatient(
            *store, {.code = code, .name = u"Of "_s + code, .born = QDate(1971, 8, 17), .researchConsent = true});
    }

    static CountSeries diaryUntilToday(int days)
    {
        CountSeries diary;
        for (int ago = days - 1; ago >= 0; --ago)
            diary.push_back({dayNumber(today()) - ago, 10.0 + ago % 7});
        return diary;
    }

    /// A diary entry, a visit, an FTND and a session on each day.
    static PatientRecord dailyCareUntilToday(int days)
    {
        PatientRecord record{.patient = {.born = QDate(1971, 8, 17)}, .tracking = {.diary = diaryUntilToday(days)}};
        for (int ago = days - 1; ago >= 0; --ago) {
            record.visits.push_back({.seen = now().addDays(-ago)});
            record.ftnds.push_back({.taken = now().addDays(-ago)});
            record.sessions.push_back({.started = now().addDays(-ago)});
        }
        return record;
    }

    static Json fhirOf(const TestClinic& store, const char* options)
    {
        command((QByteArray("export % --format fhir --out % ") + options).constData(),
                {store->folder(), store.path("fhir.json")});
        return readJsonFile(store.path("fhir.json"))["entry"];
    }

private slots:
    void aCurrentRecordEndsOnADayThatCannotBeGuessed()
    {
        const FakeClock clock(exportDay);
        std::set<qint64> errorsOfGuess;
        for (int person = 0; person < 100; ++person) {
            const Pseudonymisation key(hashOf(QByteArray::number(person)));
            const PatientRecord shared = pseudonymised(dailyCareUntilToday(70), key, {});
            const QDate last = dateOf(shared.tracking.diary.back().day);
            for (const QDateTime& moment :
                 {shared.visits.back().seen, shared.ftnds.back().taken, shared.sessions.back().started})
                QCOMPARE(moment.date(), last);
            errorsOfGuess.insert(last.daysTo(exportDay) + key.days);
        }
        QVERIFY((errorsOfGuess == std::set<qint64>{7, 14, 21, 28, 35, 42, 49, 56}));
    }

    void whatIsHeldBackMakesNoOutcomeAndAFirstContactStays()
    {
        const FakeClock clock(exportDay);
        Pseudonymisation key(hashOf("someone"));
        key.daysHeldBack = 28;
        PatientRecord record = dailyCareUntilToday(51);
        const QDate quitDate = exportDay.addDays(-50);
        record.episodes.push_back({.attempt = {.setOn = quitDate, .quitDate = quitDate},
                                   .answers = {{.day = quitDate.addDays(28), .sinceGrace = Amount::None}}});
        QCOMPARE(pseudonymised(record, key, {}).episodes.at(0).followUp(4, {}, today()).outcome, Outcome::NotYetDue);
        key.daysHeldBack = 7;
        QCOMPARE(pseudonymised(record, key, {}).episodes.at(0).followUp(4, {}, today()).outcome, Outcome::SelfReported);

        const PatientRecord newcomer = pseudonymised(dailyCareUntilToday(3), key, {});
        QVERIFY(newcomer.visits.size() == 1 && newcomer.sessions.size() == 1 && newcomer.tracking.diary.empty());
    }

    void anExportKeepsTheLatestWeeksOnlyIfAsked()
    {
        const TestClinic store;
        saveDiary(*store, addConsenting(store, u"B2"_s), diaryUntilToday(70));
        const auto daysExported = [&](const char* call) {
            command(call, {store->folder(), store.path("out")});
            return readTable(store.path("out/diary.csv")).rows();
        };
        const int usual = daysExported("export % --format csv --out %");
        QVERIFY(usual >= 14 && usual <= 63);
        QCOMPARE(daysExported("export % --format csv --out %"), usual);
        QCOMPARE(daysExported("export % --format csv --latest-weeks --out %"), 70);
    }

    void researchFilesHoldNoIdDateOrFreeText()
    {
        const FakeClock clock(exportDay);
        const TestClinic store;
        const Id patient = addConsenting(store, u"Secret-77"_s);
        saveDiary(*store, patient, diaryUntilToday(14));
        excludeSession(*store, sessionOf(*store, addSession(*store, steadySession(patient))), u"Secret reason"_s);
        FakeClock::moveTo(exportDay.addYears(1));

        const CallResult listed =
            command("browse % --export % --pdf %", {store->folder(), store.path("out"), store.path("out.pdf")});
        VERIFY_CONTAINS(listed.out, "Secret-77");
        const QString report = textOfPdf(store.path("out.pdf"));
        VERIFY_CONTAINS(report, "1 Unknown Yes 100%");
        for (const QString& identifier : {u"Secret"_s, formatDate(exportDay)})
            QVERIFY2(!folderHolds(store.path("out"), identifier) && !report.contains(identifier),
                     qPrintable(identifier));

        // The diary begins on a Thursday, which is day 7.
        VERIFY_CONTAINS(command("forecast % --days 1 --method last-week", {store->folder()}).out, "high\n1,21,");
    }

    void aWorkbookKeepsIdsAsTheyAreWritten()
    {
        const TestClinic store;
        for (const QString& code : {u"1.10"_s, u"12e3"_s})
            addConsenting(store, code);
        store.addPatient(u"B2"_s, u"Odd"_s + QChar(0xFFFE));
        store.addPatient(u"B3"_s, u"<r>A & B</r>"_s);
        QCOMPARE(command("export % --format xlsx --identified --all-patients --out %",
                         {store->folder(), store.path("out.xlsx")})
                     .status,
                 0);
        // A reader may show the format's escapes, or what they stand for.
        const QString patients = contentOf(readTable(store.path("out.xlsx"), {}, {u"patients"_s}))
                                     .replace(u"_xFFFE_"_s, QChar(0xFFFE))
                                     .replace(u"_x003C_"_s, u"<"_s);
        VERIFY_CONTAINS(patients, "person_id:category 1.10 12e3 A1 B2 B3 ");
        VERIFY_CONTAINS(patients, u"Odd"_s + QChar(0xFFFE) + u" <r>A & B</r>"_s);
    }

    void noTextSteersTheTerminal()
    {
        const TestClinic store;
        const QString name = u"A\x1b[2J"_s + QChar(0x9B) + u"31m\x7f"_s + QChar(0x202E) + u'B';
        store.addPatient(u"B2"_s, name);
        const QString diary = store.write("diary.csv", "person_id,day,cigarettes\n" + name.toUtf8() + ",1,5\n");
        const CallResult json = command("patient list % --search B2 --json", {store->folder()});
        QCOMPARE(json.json()[0]["name"].get<QString>(), name);
        for (const CallResult& result : {json, command("patient list %", {store->folder()}),
                                         command("forecast % --days 1", {diary}), command("check %", {name})}) {
            const QString shown = result.out + result.err;
            VERIFY_CONTAINS(shown, "31m");
            QVERIFY2(!shown.contains(QRegularExpression(uR"([\x1b\x7f\x9b\x{202E}])"_s)), qPrintable(shown));
        }
    }

    void fhirSendsPointsUnderItsOwnCodesAndSaysWhoseTheIdIs()
    {
        const TestClinic store, other;
        addFtnd(*store, {.patient = store.patient, .taken = now(), .points = {3, 1, 0, 2, 0, 0}});
        const Json entries = fhirOf(store, "--patient A1");
        const Json& fourth = entries.back()["resource"]["component"][3];
        QCOMPARE(toQt(fourth["code"]["coding"].dump()),
                 uR"([{"system":"urn:nicoscope:codes","code":"ftnd-item-4"}])"_s);
        QVERIFY(fourth["valueQuantity"]["value"] == 2);

        const auto systemIn = [](const Json& all) {
            return all[0]["resource"]["identifier"][0]["system"].get<QString>();
        };
        const QString system = systemIn(entries);
        QVERIFY(system.contains(QRegularExpression(u"^urn:uuid:[0-9a-f-]{36}$"_s)));
        QCOMPARE(systemIn(fhirOf(store, "--all-patients --identified")), system);
        QVERIFY(systemIn(fhirOf(store, "--all-patients")) != system);
        QVERIFY(systemIn(fhirOf(other, "--patient A1")) != system);
    }
};
NICO_SUITE(DisclosureTest)

} // namespace nico::test

#include "disclosure_test.moc"
