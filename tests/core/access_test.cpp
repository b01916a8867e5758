#include "core/base/system/files.h"
#include "core/clinic/commands/restore.h"
#include "core/clinic/views/models.h"
#include "core/numeric/forecast/methods.h"
#include "core/store/rows/models.h"
#include "core/store/rows/patient_tables.h"
#include "core/store/vault/backups.h"
#include "core/store/vault/key_file.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <QDir>

namespace nico::test {

/// Users, backups, erasing and merging.
class AccessTest : public QObject {
    Q_OBJECT

private slots:
    void aClinicOfTheFirstFormatOpensWhole()
    {
        const Scratch scratch;
        const QDir old(toQt(SOURCE_DIR "/tests/data/clinic-format-1"));
        makePrivateFolder(scratch.path("clinic"));
        for (const QString& file : old.entryList(QDir::Files))
            writeFile(scratch.path("clinic/") + file, readFile(old.filePath(file)));
        const auto clinic = Clinic::open(scratch.path("clinic"), nurse);
        QCOMPARE(checkClinic(*clinic), QStringList());
        QCOMPARE(patientCount(*clinic), 3);
        const Id patient = findPatient(*clinic, u"D001"_s);
        const Session session = viewSession(*clinic, recordOf(*clinic, patient).sessions.at(0).id).session;
        QVERIFY(session.samples.size() == 60 && session.pressure == BloodPressure(148, 92));
        QCOMPARE(findEntry(recordOf(*clinic, patient).tracking.diary, dayNumber({2026, 12, 31}))->count, 12);
        QCOMPARE(recordOf(*clinic, patient).episodes.at(0).attempt.quitDate, QDate(2027, 1, 20));
        VERIFY_CONTAINS(backupsHolding(clinic->store(), patient).at(0).path, "backups/format-1-");
    }

    void aClinicianIsRefusedWhatIsAnAdministratorsAlsoOnTheCommandLine()
    {
        const TestClinic store;
        QCOMPARE(command("user add % --name colleague", {store->folder()}).status, 0);
        qputenv("NICOSCOPE_USER", colleague.user.toUtf8());
        qputenv("NICOSCOPE_PASSWORD", colleague.password.toUtf8());
        const auto asNurseAgain = qScopeGuard([] {
            qputenv("NICOSCOPE_USER", nurse.user.toUtf8());
            qputenv("NICOSCOPE_PASSWORD", nurse.password.toUtf8());
        });
        store.addPatient(u"B2"_s, u"Second"_s);
        for (const char* call :
             {"user add % --name x", "user remove % --name nurse", "user role % --name colleague --role administrator",
              "user password % --name nurse", "recovery-key %", "audit %", "settings % --co-cut-off 6",
              "settings % --name x", "export % --format csv --out %", "research-copy % --user x --out %",
              "patient erase % --id A1 --confirm", "patient merge % --id A1 --duplicate B2"})
            VERIFY_CONTAINS(command(call, {store->folder(), store.path("out")}).err, "Only an administrator");
        QVERIFY(!QFile::exists(store.path("out")));
        QCOMPARE(command("visit add % --patient A1 --co 3", {store->folder()}).status, 0);
        const AuditLine line =
            viewAuditTrail(*store, {store.patient, userNamed(viewUsers(*store), colleague.user).id}).back();
        QCOMPARE(line.user + u' ' + line.describe() + u' ' + line.patient, u"colleague Visit: added A1"_s);
        VERIFY_FAILS(setRole(*store, userNamed(viewUsers(*store), nurse.user), Role::Clinician),
                     "Another administrator");
    }

    void aRemovedUsersPasswordOpensNothingWrittenAfterwards()
    {
        TestClinic store;
        const QString folder = store->folder();
        addUser(*store, colleague, Role::Administrator);
        const QByteArray keptKeys = readFile(store->store().files().keys());
        {
            const auto stillOpen = Clinic::open(folder, colleague);
            VERIFY_FAILS(removeUser(*store, userNamed(viewUsers(*store), colleague.user)), "nothing else may be using");
            QCOMPARE(patientCount(*stillOpen), 1);
        }
        removeUser(*store, userNamed(viewUsers(*store), colleague.user));
        store.addPatient(u"B2"_s, u"Afterwards"_s);
        VERIFY_FAILS(Clinic::open(folder, colleague), "is wrong");
        QCOMPARE(patientCount(*Clinic::open(folder, nurse)), 2);
        const QString newKey = proposeRecoveryKey(*store);
        replaceRecoveryKey(*store, newKey);
        VERIFY_FAILS(Clinic::recover(folder, store.recoveryKey, nurse), "not this clinic's recovery key");
        QCOMPARE(checkClinic(*Clinic::recover(folder, newKey, nurse)), QStringList());

        store.clinic.reset();
        store.write("clinic/clinic.keys", keptKeys);
        VERIFY_FAILS(Clinic::open(folder, colleague), "does not belong to its key file");
    }

    void aKeySlippedIntoTheKeyFileGetsNoNewKey()
    {
        const TestClinic store;
        addUser(*store, colleague, Role::Clinician);
        KeyFile keys = KeyFile::read(store->store().files().keys());
        keys.admit(keys.tagOf(u"intruder"_s), colleague.password, {1, Secret::random()});
        store.write("clinic/clinic.keys", keys.toBytes());
        removeUser(*store, userNamed(viewUsers(*store), colleague.user));
        QCOMPARE(KeyFile::read(store->store().files().keys()).holders.size(), 2);
    }

    void aSecondComputerIsRefused()
    {
        const TestClinic store;
        const QString claim = store.write("clinic/open-0123456789ab", "4242\nnicoscope\nward-pc-2\n");
        VERIFY_FAILS(Clinic::open(store->folder(), nurse), "open on the computer \"ward-pc-2\"");
        QFile::remove(claim);
        QVERIFY(Clinic::open(store->folder(), nurse));
    }

    void everyTableIsAPatientsOrKnownNotToBe()
    {
        const TestClinic store;
        QStringList others;
        for (Rows rows = databaseOf(*store).query("SELECT name FROM sqlite_master WHERE type = 'table' ORDER BY name");
             rows.next();)
            others << rows.get<QString>("name");
        for (const PatientTable& owned : patientTables())
            QVERIFY(others.removeOne(toQt(owned.name)));
        QCOMPARE(others.join(u' '), u"audit backups erased_people former_keys key_file ledger model_members "
                                    u"model_parts model_trials models settings "
                                    "sqlite_sequence users"_s);
    }

    void erasingTakesThePatientOutOfTheModelsToo()
    {
        const Scratch scratch;
        const auto clinic = demoIn(scratch.path("demo"));
        const Id patient = databaseOf(*clinic).integer(
                     "SELECT patient FROM model_members JOIN plans USING (patient) JOIN visits USING (patient)"),
                 model = viewModels(*clinic).front().models.at(0).id;
        Patient person = recordOf(*clinic, patient).patient;
        person.name = u"Zoë Quillfeather"_s;
        savePatient(*clinic, person);
        person = recordOf(*clinic, patient).patient;
        person.name = u"Zoë Married"_s;
        savePatient(*clinic, person);
        VERIFY_CONTAINS(dumpOf(*clinic), "Quillfeather");

        QCOMPARE(erasePatient(*clinic, patient).modelsDeleted, 1);
        const QString dump = dumpOf(*clinic);
        QVERIFY(!dump.contains(u"Zoë") && !dump.contains(person.code + u'"'));
        QCOMPARE(QFileInfo(clinic->store().files().database() + u"-wal"_s).size(), 0);
        VERIFY_FAILS(selectModelParts(clinic->store(), model, 0).pipeline(allRowsPart), "is missing");
        QVERIFY(!viewSession(*clinic, databaseOf(*clinic).integer("SELECT max(id) FROM sessions")).estimate);
        QCOMPARE(checkClinic(*clinic), QStringList());
        QVERIFY(viewAuditTrail(*clinic, {.limit = 1}).at(0).isErased);
    }

    void mergingKeepsEverythingOnceAndOnlySharedConsent()
    {
        const TestClinic store;
        const int day = dayNumber(today());
        const Id twin = savePatient(*store, {.code = u"B2"_s,
                                             .name = u"Quillfeather, Zoe"_s,
                                             .born = QDate(1970, 3, 2),
                                             .phone = u"0123"_s,
                                             .researchConsent = true});
        QCOMPARE(viewDuplicates(*store).size(), 1);
        saveDiary(*store, store.patient, {{day - 2, 10}, {day - 1, 9, true}});
        saveDiary(*store, twin, {{day - 3, 12}, {day - 2, 11}, {day - 1, 8}});
        addSession(*store, steadySession(twin, 85));
        for (const Id patient : {store.patient, twin})
            recordVisit(*store, {{.patient = patient, .seen = now()}, {}, today().addDays(3), now().addDays(7)});

        mergePatients(*store, store.patient, twin);
        const Patient merged = recordOf(*store, store.patient).patient;
        QVERIFY(merged.phone == u"0123" && !merged.researchConsent && merged.name == u"Zoë Quillfeather");
        QVERIFY(countsOf(recordOf(*store, store.patient).tracking.diary) == (std::vector<double>{12, 11, 8}));
        const Json rows = selectAllRows(store->store(), store.patient);
        QCOMPARE((QList{rows["visits"].size(), rows["alerts"].size(), rows["samples"].size(),
                        recordOf(*store, store.patient).episodes.size()}),
                 (QList<size_t>{2, 1, 60, 1}));
        VERIFY_CONTAINS(toQt(rows["earlier_values"].dump()), "Quillfeather, Zoe");
        QCOMPARE(patientCount(*store), 1);
        QCOMPARE(checkClinic(*store), QStringList());
    }

    void aRestoreSaysWhomItWouldBringBackAndTakesThemOutAgain()
    {
        const TestClinic store;
        addUser(*store, colleague, Role::Administrator);
        makePrivateFolder(store.path("stick"));
        const QString early = store.path("stick/early.nicobak"), late = store.path("stick/late.nicobak");
        backUp(*store, early);
        const Id twin = store.addPatient(u"B2"_s, u"Twin"_s), kept = store.addPatient(u"C3"_s, u"Kept"_s);
        backUp(*store, late);
        mergePatients(*store, kept, twin);
        QCOMPARE(backupsHolding(store->store(), kept).size(), 1);
        VERIFY_CONTAINS(command("patient erase % --id C3 --confirm", {store->folder()}).out, late);
        removeUser(*store, userNamed(viewUsers(*store), colleague.user));

        VERIFY_FAILS(Restore(late, store.path("new"), colleague), "has been removed from the clinic");
        const QString said = command("restore % % --dry-run", {late, store.path("new")}).out;
        VERIFY_CONTAINS(said, "with the IDs: C3, B2");
        VERIFY_CONTAINS(said, "removed since: colleague");
        QVERIFY(!QFile::exists(store.path("new")));
        QCOMPARE(command("restore % %", {late, store.path("new")}).status, 0);
        QCOMPARE(patientCount(*Clinic::open(store.path("new"), nurse)), 1);
        VERIFY_FAILS(Clinic::open(store.path("new"), colleague), "is wrong");
        QCOMPARE(patientCount(
                     *Restore(late, store.path("all"), {nurse.user, u"a new one"_s}, store.recoveryKey).finish(true)),
                 3);

        // Patients who are added after an older restore get the erased ones' row ids, and are other people.
        const auto older = Restore(early, store.path("older"), nurse).finish(false);
        savePatient(*older, {.code = u"D4"_s, .name = u"New"_s, .born = QDate(1980, 1, 1)});
        backUp(*older, late);
        QVERIFY(!Restore(late, store.path("again"), nurse).bringsAnyoneBack());
    }

    void mergingFoldsOneAttemptEnteredTwiceAndAListDoesNotUndoIt()
    {
        const TestClinic store;
        const Id twin = store.addPatient(u"B2"_s, u"Zoe Q"_s);
        startPlan(*store, {.patient = store.patient, .quitDate = today().addDays(3)});
        startPlan(*store, {.patient = twin, .quitDate = today().addDays(5)});
        endPlan(*store, recordOf(*store, twin).tracking.plans.at(0), u"Died"_s);
        QCOMPARE(command("attempt edit % --patient B2 --aids varenicline --left died", {store->folder()}).status, 0);
        mergePatients(*store, store.patient, twin);
        const auto episodes = recordOf(*store, store.patient).episodes;
        QCOMPARE(episodes.size(), 1);
        QVERIFY(episodes[0].attempt.aids == Aids{Aid::Varenicline} && episodes[0].died == today());
        QVERIFY(recordOf(*store, store.patient).tracking.plan());
        const QString list =
            store.write("list.csv", "id,name,born\nA1,Zoë Quillfeather,1970-02-03\nB2,Zoe Q,1970-02-03\n");
        const Json imported = command("patient import % % --json", {store->folder(), list}).json();
        QVERIFY(imported["added"] == 0 && imported["known"] == 1);
        QCOMPARE(suggestPatientCode(*store), u"P0003"_s);
    }

    void aRestoreKeepsConsentWithdrawnAndLaterBackupsInPlace()
    {
        TestClinic store;
        const QString folder = store->folder();
        makePrivateFolder(store.path("stick"));
        QCOMPARE(command("settings % --backup-folder %", {folder, store.path("stick")}).status, 0);
        const auto consent = [&](const char* answer) {
            return command("patient edit % --id A1 --consent %", {folder, toQt(answer)}).status;
        };
        QCOMPARE(consent("yes"), 0);
        backUp(*store, store.path("stick/early.nicobak"));
        QCOMPARE(consent("no"), 0);
        QCOMPARE(consent("yes"), 0);
        const QString later = backUpDaily(*store);
        const QByteArray laterBytes = readFile(later);
        store.clinic.reset();
        QVERIFY(QDir(folder).removeRecursively());
        QVERIFY(!Restore(later, folder, nurse).bringsAnyoneBack());

        Restore restore(store.path("stick/early.nicobak"), folder, nurse);
        VERIFY_CONTAINS(restore.describe(), "withdrawn since, of the IDs: A1");
        const auto clinic = restore.finish(false);
        QVERIFY(viewResearchConsent(*clinic).consenting == 0);
        backUpDaily(*clinic);
        QVERIFY(readFile(later) == laterBytes);
        QCOMPARE(std::ranges::count(backupsHolding(clinic->store(), store.patient), later, &Backup::path), 1);
    }

    void oneDamagedPageIsNamedAndNoCommandWritesOverTheClinic()
    {
        TestClinic store;
        const QString folder = store->folder(), backup = backUpDaily(*store);
        const qint64 page = databaseOf(*store).integer("SELECT rootpage FROM sqlite_master WHERE name = 'ftnds'");
        store.clinic.reset();
        VERIFY_CONTAINS(command("report % --patient A1 --out %", {folder, folder + u"/clinic.keys"_s}).err,
                        "own files");
        QByteArray bytes = readFile(folder + u"/clinic.db"_s);
        store.write("clinic/clinic.db", bytes.replace(4096 * (page - 1) + 100, 3, "bad"));
        VERIFY_CONTAINS(command("check %", {folder}).err, backup);
        for (const char* call : {"check %", "backup % --out %"})
            VERIFY_CONTAINS(command(call, {folder, store.path("out")}).err, folder + u"/clinic.db is damaged"_s);
    }

    void dailyBackupsRotateAndTheNewestWholeOneIsOfferedForADamagedClinic()
    {
        TestClinic store;
        const FakeClock clock(QDate(2024, 1, 1));
        QString newest, before;
        for (int day = 0; day < dailyBackupsKept + 2; ++day) {
            FakeClock::moveTo(QDate(2024, 1, 1).addDays(day));
            QVERIFY(viewBackups(*store).isDailyDue);
            before = std::exchange(newest, backUpDaily(*store));
            QVERIFY(!viewBackups(*store).isDailyDue);
        }
        QCOMPARE(QDir(store->store().files().backups()).entryList({u"*.nicobak"_s}).size(), dailyBackupsKept);
        QByteArray bytes = readFile(newest);
        bytes[bytes.size() / 2] = static_cast<char>(bytes[bytes.size() / 2] ^ 1);
        writeFile(newest, bytes);
        VERIFY_FAILS(Restore(newest, store.path("new"), nurse), "damaged or cut short");

        store.clinic.reset();
        // It would stand in for the key file.
        QVERIFY(QFile::remove(store.path("clinic/clinic.ledger")));
        for (const char* file : {"clinic/clinic.db", "clinic/clinic.keys"}) {
            store.write(file, QByteArray(8192, 'x'));
            const QString said = command("check %", {store.path("clinic")}).err;
            VERIFY_CONTAINS(said, store.path(file) + u" is damaged"_s);
            VERIFY_CONTAINS(said, before);
            QCOMPARE(readFile(store.path(file)), QByteArray(8192, 'x'));
        }
    }
};
NICO_SUITE(AccessTest)

} // namespace nico::test

#include "access_test.moc"
