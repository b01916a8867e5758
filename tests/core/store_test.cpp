#include "core/base/system/files.h"
#include "core/store/vault/key_file.h"
#include "core/store/vault/login.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <QDir>

namespace nico::test {

class StoreTest : public QObject {
    Q_OBJECT

    static std::vector<const char*> formatsPlus(const char* next)
    {
        std::vector formats(clinicMigrations().begin(), clinicMigrations().end());
        formats.push_back(next);
        return formats;
    }

private slots:
    void nothingReadableReachesTheDisk()
    {
        TestClinic store;
        const QString folder = store->folder();
        for (const bool closed : {false, true}) {
            if (closed)
                store.clinic.reset();
            QVERIFY(folderHolds(folder, u"nicoscope-keys"_s));
            for (const char* secret : {"Quillfeather", "quillfeather", "Test clinic", "nurse", "SQLite format"})
                QVERIFY2(!folderHolds(folder, toQt(secret)), secret);
            for (const QFileInfo& file : QDir(folder).entryInfoList(QDir::Files | QDir::Dirs | QDir::NoDotDot))
                QVERIFY(!(file.permissions() & (QFile::ReadGroup | QFile::ReadOther)));
        }
    }

    void onlyThePasswordOrTheRecoveryKeyOpensIt()
    {
        const TestClinic store;
        const QString folder = store->folder();
        QCOMPARE(viewClinic(*Clinic::open(folder, {u"NURSE"_s, nurse.password})).user.name, nurse.user);
        VERIFY_FAILS(Clinic::open(folder, {u"other"_s, nurse.password}), "is wrong");
        changePassword(*store, nurse.password, u"second password"_s);
        VERIFY_FAILS(Clinic::open(folder, nurse), "is wrong");
        VERIFY_FAILS(Clinic::recover(folder, newRecoveryKey(), nurse), "not this clinic's recovery key");
        QCOMPARE(patientCount(*Clinic::recover(folder, store.recoveryKey, nurse)), 1);
        VERIFY_FAILS(Clinic::open(folder, {nurse.user, u"second password"_s}), "is wrong");
        QCOMPARE(checkClinic(*Clinic::open(folder, nurse)), QStringList());
    }

    void creatingHarmsNothingAndLeavesNothingHalfMade()
    {
        const TestClinic store;
        VERIFY_FAILS(Clinic::create(store->folder(), u"x"_s, nurse), "is not empty");
        VERIFY_FAILS(Clinic::create(store.path("new"), u"x"_s, {nurse.user, u"short"_s}), "at least 8");
        VERIFY_FAILS(Clinic::create(store.path("new"), u"x"_s, nurse, Clinic::Kind::Real,
                                    [](Clinic&) { fail(ErrorKind::Storage, u"full"_s); }),
                     "full");
        QVERIFY(!QFile::exists(store.path("new")));
    }

    void aMigrationBacksUpFirstAndANewerFormatIsRefused()
    {
        TestClinic store;
        const QString folder = store->folder();
        store.clinic.reset();
        QCOMPARE(openStore(ClinicFolder(folder), nurse, {}, {},
                           formatsPlus("CREATE TABLE extra (x); INSERT INTO extra VALUES (7)"))
                     ->database()
                     .integer("SELECT x FROM extra"),
                 7);
        const QString backup =
            QDir(folder + u"/backups"_s).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot).value(0).filePath();
        QVERIFY(!folderHolds(backup, u"Quillfeather"_s));
        QCOMPARE(recordOf(*Clinic::open(backup, nurse), store.patient).patient.code, u"A1"_s);

        const QByteArray before = readFile(folder + u"/clinic.db"_s);
        VERIFY_FAILS(Clinic::open(folder, nurse), "newer Nicoscope");
        QVERIFY(readFile(folder + u"/clinic.db"_s) == before);
    }

    void aFailingMigrationChangesNothing()
    {
        const TestClinic store;
        VERIFY_FAILS(
            openStore(store->store().files(), nurse, {}, {}, formatsPlus("UPDATE patients SET name = 'lost'; NOT SQL")),
            "syntax error");
        QCOMPARE(recordOf(*Clinic::open(store->folder(), nurse), store.patient).patient.name, u"Zoë Quillfeather"_s);
    }

    void damageIsNamed()
    {
        TestClinic store;
        const QString folder = store->folder();
        store.clinic.reset();
        for (const QByteArray& content : {QByteArray(8192, 'x'), QByteArray()}) {
            store.write("clinic/clinic.db", content);
            VERIFY_FAILS(Clinic::open(folder, nurse), "is damaged");
            QCOMPARE(readFile(folder + u"/clinic.db"_s), content);
        }
        store.write("clinic/clinic.ledger", {});
        store.write("clinic/clinic.keys", "{\"version\": 1}");
        VERIFY_FAILS(Clinic::open(folder, nurse), "clinic.keys is damaged");
    }

    void theAuditChainNoticesRemovedRows()
    {
        const TestClinic store;
        QCOMPARE(checkClinic(*store), QStringList());
        databaseOf(*store).run("DELETE FROM audit WHERE id = (SELECT max(id) FROM audit)");
        store.addPatient(u"B2"_s, u"Covers the tracks"_s);
        VERIFY_CONTAINS(checkClinic(*store).join(u' '), "missing from the end");
        databaseOf(*store).run("DELETE FROM audit WHERE id = 1");
        VERIFY_CONTAINS(checkClinic(*store).join(u' '), "was changed");
    }

    void patientsAreFoundAsTypedAndTextStaysText()
    {
        const TestClinic store;
        const QString awkward = u"Robert'); DROP TABLE patients; -- 100% _"_s;
        QCOMPARE(recordOf(*store, store.addPatient(u"B2"_s, awkward)).patient.name, awkward);
        for (const auto& [typed, count] :
             {std::pair("", 2), {"quill ZOE", 1}, {"%", 1}, {"'); drop", 1}, {"3.2.1970", 2}, {"nobody", 0}})
            QCOMPARE(viewPatients(*store, toQt(typed)).found.size(), count);
        VERIFY_FAILS(store.addPatient(u"a1"_s, u"Same ID"_s), "already has the ID");
    }

    void aStaleEditIsRefusedAndEarlierValuesAreKept()
    {
        const TestClinic store;
        Patient patient = recordOf(*store, store.patient).patient;
        patient.name = u"Renamed"_s;
        savePatient(*store->reopen(), patient);
        VERIFY_FAILS(savePatient(*store, patient), "Someone else has changed");
        QCOMPARE(databaseOf(*store).integer("SELECT count(*) FROM earlier_values WHERE instr(content, 'Quillfeather')"),
                 1);
    }

    void aSessionComesBackAsItWent()
    {
        const TestClinic store;
        Session session = steadySession(store.patient);
        session.started = QDateTime::fromString(u"2026-03-29T01:30:00+05:45"_s, Qt::ISODate);
        session.samples[3] = {{Signal::SensorOff}, 6};
        const Session stored = sessionOf(*store, addSession(*store, session));
        QVERIFY(stored.samples == session.samples);
        QCOMPARE(stored.started.toString(Qt::ISODate), u"2026-03-29T01:30:00+05:45"_s);
        QVERIFY(!stored.pressure && !stored.minutesSinceCigarette);
    }

    void alertsFollowTheSession()
    {
        const TestClinic store;
        Patient onScale2 = recordOf(*store, store.addPatient(u"B2"_s, u"Scale two"_s)).patient;
        onScale2.spo2Scale2 = true;
        savePatient(*store, onScale2);
        const Id session = addSession(*store, steadySession(onScale2.id, 89));
        QVERIFY(openAlertsOf(*store).empty());
        correctEntries(*store, session, {}, {BloodPressure{190, 100}});
        VERIFY_FAILS(closeAlerts(*store, openAlertsOf(*store), u" "_s), "must be filled in");
        closeAlerts(*store, openAlertsOf(*store), u"Referred"_s);
        QVERIFY(openAlertsOf(*store).empty());
        VERIFY_FAILS(moveSession(*store, sessionOf(*store, session), store.patient, {}), "reason");
        moveSession(*store, sessionOf(*store, session), store.patient, u"Wrong patient"_s);
        QCOMPARE(recordOf(*store, store.patient).openAlerts().size(), 2);
        voidSession(*store, sessionOf(*store, session), u"Test"_s);
        QCOMPARE(openAlertsOf(*store).size(), 2);
    }
};
NICO_SUITE(StoreTest)

} // namespace nico::test

#include "store_test.moc"
