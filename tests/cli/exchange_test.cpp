#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/exchange/lists/patient_import.h"
#include "core/clinic/views/figures.h"
#include "core/records/care/figures.h"
#include "core/records/care/pseudonymisation.h"
#include "core/records/care/visit_rules.h"
#include "core/records/plans/tracking.h"
#include "core/table/readers/read_table.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <QDir>
#include <QRegularExpression>

namespace nico::test {

/// What goes into and out of a clinic.
class ExchangeTest : public QObject {
    Q_OBJECT

    static inline const QDate firstDay{2025, 3, 3}, born{1971, 8, 17};

    /// Every free text that a clinic can hold gets the word "Secret".
    static void fillWithCare(const TestClinic& store)
    {
        FakeClock::moveTo(firstDay);
        const Id id = savePatient(*store, {.code = u"Secret-77"_s,
                                           .name = u"=Secret \"Name\""_s,
                                           .born = born,
                                           .sex = Sex::Male,
                                           .smoking = {Smoking::Current, firstDay},
                                           .phone = u"+44 Secret"_s,
                                           .email = u"Secret@example.org"_s,
                                           .address = u"1 Secret Road"_s,
                                           .allowsContact = true,
                                           .researchConsent = true,
                                           .doctor = u"Dr Secret"_s,
                                           .medicines = u"Secretamol"_s});
        addIntake(*store, {0, id, now(), {{u"cigarettes_per_day"_s, u"15"_s}, {u"years_smoked"_s, u"40"_s}}});
        addFtnd(*store, {.patient = id, .taken = now(), .points = {3, 1, 0, 1, 0, 0}});
        Session session = steadySession(id, 85, 72, 16);
        session.pressure = {126, 82};
        const Id recorded = addSession(*store, session);
        closeAlerts(*store, openAlertsOf(*store), u"Secret action"_s);
        excludeSession(*store, sessionOf(*store, recorded), u"Secret reason"_s);
        voidSession(*store, sessionOf(*store, addSession(*store, steadySession(id))), u"Secret void"_s);
        saveDiary(*store, id, {{dayNumber(firstDay), 15}});
        startPlan(*store, {.patient = id, .quitDate = firstDay.addDays(7)});
        recordVisit(*store, {{.patient = id,
                              .seen = now(),
                              .perDay = 15,
                              .co = 22,
                              .aids = {Aid::Patch, Aid::Gum},
                              .sideEffects = u"Secret itch"_s,
                              .note = u"Secret note"_s},
                             {},
                             {},
                             now().addDays(35)});
        logCall(*store, {id, now(), Call::Result::Reached, u"Secret call"_s});
        FakeClock::moveTo(firstDay.addDays(35));
        recordVisit(*store,
                    {{.patient = id, .seen = now(), .smoked = Amount::None, .co = 2, .sinceGrace = Amount::None}});
        endPlan(*store, recordOf(*store, id).tracking.plans.at(0), u"Secret end"_s);
        setRules(*store, {.monitor = u"Secret monitor"_s});
        addSession(*store, steadySession(store.patient));
        // By then no export holds back the visits, or the end of the 12-week window.
        FakeClock::moveTo(firstDay.addDays(106 + 7 * maxWeeksHeldBack));
    }

    /// Names, and any day of the patient's care as a date or as seconds since 1970.
    static QString identifierIn(const QString& text)
    {
        for (const QString& word : {u"Secret"_s, u"Quillfeather"_s, u"\"A1\""_s, u"Test clinic"_s, u"nurse"_s,
                                    born.toString(Qt::ISODate), u"1970-02-03"_s})
            if (text.contains(word, Qt::CaseInsensitive))
                return word;
        for (int day = 0; day < 69; ++day)
            if (text.contains(firstDay.addDays(day).toString(Qt::ISODate)))
                return firstDay.addDays(day).toString();
        for (const auto& match : QRegularExpression(uR"(\b\d{10}\b)"_s).globalMatch(text))
            if (const QDate day = QDateTime::fromSecsSinceEpoch(match.captured().toLongLong()).date();
                day >= firstDay && day < firstDay.addDays(69))
                return match.captured();
        return {};
    }

    static QByteArray filesIn(const QString& folder)
    {
        QByteArray all;
        for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files | QDir::Hidden))
            all += file.fileName().toUtf8() + readFile(file.filePath());
        return all;
    }

private slots:
    void aResearchCopyHoldsNoIdentifierAndGivesTheSameFigures()
    {
        const FakeClock clock(firstDay);
        const TestClinic store;
        fillWithCare(store);
        QCOMPARE(identifierIn(dumpOf(*store)), u"Secret"_s);
        QCOMPARE(command("research-copy % --user colleague --out %", {store->folder(), store.path("copy")}).status, 0);
        VERIFY_FAILS(Clinic::open(store.path("copy"), nurse), "is wrong");
        const auto copy = Clinic::open(store.path("copy"), colleague);
        QCOMPARE(identifierIn(dumpOf(*copy).remove(u"locked_secret"_s)), QString());
        QCOMPARE(checkClinic(*copy), QStringList());
        QCOMPARE(patientCount(*copy), 1);
        const Patient patient = recordOf(*copy, 1).patient;
        QCOMPARE(patient.ageOn(recordOf(*copy, 1).sessions.at(0).started.date()), 53);
        // Whoever has worked out the shift still does not have the birth date.
        QVERIFY(patient.born.addDays(dateOf(recordOf(*copy, 1).tracking.diary.at(0).day).daysTo(firstDay)) != born);
        QCOMPARE(dateOf(recordOf(*copy, 1).tracking.diary.at(0).day).dayOfWeek(), firstDay.dayOfWeek());
        const auto everyone = [](Clinic& clinic) { return viewFigures(clinic, dateOf(0), today()).everyone.tallies; };
        for (int f = 0; f < 4; ++f)
            QVERIFY(everyone(*copy)[f].outcomes == everyone(*store)[f].outcomes);
        QCOMPARE(everyone(*copy)[0].outcomes[Outcome::Verified], 1);
        VERIFY_FAILS(savePatient(*copy, patient), "research copy");
    }

    void exportsAreDeidentifiedAndOfConsentingPatientsUnlessAsked()
    {
        const FakeClock clock(firstDay);
        const TestClinic store;
        VERIFY_CONTAINS(command("export % --format csv --out %", {store->folder(), store.path("csv")}).err,
                        "No patient has consented");
        QVERIFY(!QFile::exists(store.path("csv")));
        fillWithCare(store);
        for (const char* format : {"csv", "xlsx", "fhir"})
            QCOMPARE(command("export % --format % --out %", {store->folder(), toQt(format), store.path(format)}).status,
                     0);
        // The dictionary names the CO monitor, as a paper must.
        QByteArray exported = filesIn(store.path("csv")) + readFile(store.path("fhir"));
        QCOMPARE(identifierIn(QString::fromUtf8(exported.replace("Monitor: Secret monitor", ""))), QString());

        const Table dictionary = readTable(store.path("csv/dictionary.csv"));
        QStringList described;
        for (int row = 0; row < dictionary.rows(); ++row)
            described << dictionary.columns[0].textAt(row) + u'.' + dictionary.columns[1].textAt(row);
        for (const QString& name : {u"patients"_s, u"intakes"_s, u"attempts"_s, u"visits"_s, u"ftnd"_s, u"sessions"_s,
                                    u"samples"_s, u"diary"_s}) {
            const Table table = readTable(store.path("csv/") + name + u".csv"_s);
            QCOMPARE(contentOf(readTable(store.path("xlsx"), {}, {name})), contentOf(table));
            QCOMPARE(table.rows(), name == u"samples" ? 60 : name == u"visits" ? 2 : 1);
            for (const Column& column : table.columns)
                QVERIFY2(described.contains(name + u'.' + column.name), qPrintable(column.name));
        }
        VERIFY_CONTAINS(QString::fromUtf8(readFile(store.path("csv/attempts.csv"))),
                        "patch+gum,combined-nrt,Clinician 1,co-verified,1,lost,,not-yet-due");

        QCOMPARE(
            command("export % --format csv --identified --all-patients --out %", {store->folder(), store.path("named")})
                .status,
            0);
        const QString named = QString::fromUtf8(readFile(store.path("named/patients.csv")));
        VERIFY_CONTAINS(named, "Zoë Quillfeather");
        VERIFY_CONTAINS(named, "\"'=Secret \"\"Name\"\"\",1971-08-17,'+44 Secret");
        for (const char* made : {"csv", "csv/visits.csv", "xlsx", "fhir"})
            QVERIFY2(!(QFile::permissions(store.path(made)) & (QFile::ReadGroup | QFile::ReadOther)), made);
    }

    void aRestoredBackupGivesIdenticalExportsAndHoldsNoName()
    {
        const FakeClock clock(firstDay);
        TestClinic store;
        fillWithCare(store);
        const Scratch otherMachine;
        const auto exportAll = [](const QString& clinic, const QString& into) {
            makePrivateFolder(into);
            for (const char* call : {"export % --format csv --out %", "export % --format xlsx --out %",
                                     "export % --format fhir --identified --all-patients --out %"})
                if (command(call,
                            {clinic,
                             toQt(call).contains(u"csv") ? into : into + u"/as-"_s + toQt(call).section(u' ', 3, 3)})
                        .status != 0)
                    return QByteArray();
            return filesIn(into);
        };
        const QByteArray before = exportAll(store->folder(), store.path("out"));
        QVERIFY(before.contains("Quillfeather") && before.contains("as-xlsxPK"));
        QCOMPARE(command("backup % --out %", {store->folder(), otherMachine.path("backup")}).status, 0);
        for (const char* secret : {"Quillfeather", "Secret", "Test clinic", "nurse", "SQLite format"})
            QVERIFY2(!folderHolds(otherMachine.folder.path(), toQt(secret)), secret);
        store.clinic.reset();
        QVERIFY(QDir(store.path("clinic")).removeRecursively());

        makePrivateFolder(otherMachine.path("clinic"));
        QCOMPARE(command("restore % %", {otherMachine.path("backup"), otherMachine.path("clinic")}).status, 0);
        QCOMPARE(command("check %", {otherMachine.path("clinic")}).status, 0);
        QVERIFY(exportAll(otherMachine.path("clinic"), otherMachine.path("out")) == before);
        VERIFY_CONTAINS(command("restore % %", {otherMachine.path("backup"), otherMachine.path("clinic")}).err,
                        "is not empty");
    }

    void theFhirBundleMeetsTheVitalSignsProfiles()
    {
        const FakeClock clock(firstDay);
        const TestClinic store;
        fillWithCare(store);
        QCOMPARE(
            command("export % --format fhir --patient Secret-77 --out %", {store->folder(), store.path("fhir.json")})
                .status,
            0);
        const Json bundle = readJsonFile(store.path("fhir.json"));
        const auto describe = [](const Json& part) {
            QString text;
            for (const Json& coding : part["code"]["coding"])
                text += (coding["system"] == "http://loinc.org" ? coding["code"].get<QString>() : u"?"_s) + u' ';
            const Json value = part.value("valueQuantity", Json());
            return value.is_null() ? text
                   : value["system"] == "http://unitsofmeasure.org" && value.contains("unit")
                       ? text + toQt(value["value"].dump()) + value["code"].get<QString>() + u' '
                       : QString();
        };
        QStringList vitals;
        std::set<std::string> urls;
        for (const Json& entry : bundle["entry"]) {
            const Json& resource = entry["resource"];
            QVERIFY(urls.insert(entry["fullUrl"]).second);
            if (resource["resourceType"] == "Patient")
                continue;
            QVERIFY(resource["status"] == "final" && resource["subject"]["reference"] == bundle["entry"][0]["fullUrl"]);
            QVERIFY(resource["effectiveDateTime"].get<QString>().contains(
                QRegularExpression(uR"(^\d{4}-\d\d-\d\d(T\d\d:\d\d:\d\d(Z|[+-]\d\d:\d\d))?$)"_s)));
            if (resource["category"][0]["coding"][0]["code"] != "vital-signs")
                continue;
            vitals << resource["meta"]["profile"][0].get<QString>().section(u'/', -1) + u' ' + describe(resource);
            for (const Json& component : resource.value("component", Json::array()))
                vitals.back() += describe(component);
        }
        QCOMPARE(
            vitals.join(u"| "),
            u"oxygensat 2708-6 59408-5 85% | heartrate 8867-4 72/min | resprate 9279-1 16/min | bp 85354-9 8480-6 126mm[Hg] 8462-4 82mm[Hg] "_s);
        for (const char* code : {"251900003", "72166-2", "401201003"})
            VERIFY_CONTAINS(toQt(bundle.dump()), code);
    }

    void aHandoverHoldsEverythingOfThatPatientAlone()
    {
        const FakeClock clock(firstDay);
        const TestClinic store;
        fillWithCare(store);
        QCOMPARE(command("patient handover % --id Secret-77 --out %", {store->folder(), store.path("handed")}).status,
                 0);
        const QString record = QString::fromUtf8(readFile(store.path("handed/record.json"))),
                      report = textOfPdf(store.path("handed/report.pdf"));
        for (const char* text : {"Secret note", "Secret void", "Secret call", "Secret action"}) {
            VERIFY_CONTAINS(record, text);
            VERIFY_CONTAINS(report, text);
        }
        QVERIFY(!record.contains(u"Quillfeather"));
    }
};
NICO_SUITE(ExchangeTest)

} // namespace nico::test

#include "exchange_test.moc"
