#include "core/base/system/account_folder.h"
#include "core/base/system/files.h"
#include "core/clinic/commands/restore.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

#include <filesystem>

namespace nico::test {

/// What a restore does not undo, and what a restored copy leaves alone.
class RestoreTest : public QObject {
    Q_OBJECT

    struct ClinicWithDrive : TestClinic {
        QString folder = clinic->folder();
        QString drive = path("drive");

        ClinicWithDrive()
        {
            makePrivateFolder(drive);
            command("settings % --backup-folder %", {folder, drive});
        }
        void unplug() const { QDir().rename(drive, path("away")); }
        void plugIn() const { QDir().rename(path("away"), drive); }
        void loseFolder()
        {
            clinic.reset();
            QDir(folder).removeRecursively();
        }
        void loseComputer()
        {
            loseFolder();
            QDir(accountFolder()).removeRecursively();
        }
    };

    static void setConsent(Clinic& clinic, Id patient, bool isGiven)
    {
        Patient changed = recordOf(clinic, patient).patient;
        changed.researchConsent = isGiven;
        savePatient(clinic, changed);
    }

    static User userOf(Clinic& clinic, const Login& login) { return userNamed(viewUsers(clinic), login.user); }

    static std::unique_ptr<Clinic> restored(const QString& backup, const QString& folder, const Login& login = nurse)
    {
        auto clinic = Restore(backup, folder, login).finish(false);
        clinic->ask = agreeToAll;
        return clinic;
    }

private slots:
    void aConsentWithdrawnAfterAMergeStaysWithdrawn()
    {
        const TestClinic store;
        setConsent(*store, store.patient, true);
        backUp(*store, store.path("alone"));
        const Id kept = store.addPatient(u"B2"_s, u"Zoe Q"_s);
        setConsent(*store, kept, true);
        backUp(*store, store.path("both"));
        mergePatients(*store, kept, store.patient);
        setConsent(*store, kept, false);

        VERIFY_CONTAINS(Restore(store.path("both"), store.path("new"), nurse).describe(),
                        "others since, with the IDs: A1");
        for (const char* backup : {"alone", "both"}) {
            const auto copy = restored(store.path(backup), store.path(backup) + u" restored"_s);
            QCOMPARE(patientCount(*copy), 1);
            QCOMPARE(viewResearchConsent(*copy).consenting, 0);
        }
    }

    void anErasureWithTheDriveUnpluggedIsKnownFromTheComputerAccount()
    {
        ClinicWithDrive store;
        const QString backup = backUpDaily(*store);
        store.unplug();
        erasePatient(*store, store.patient);
        store.loseFolder();
        store.plugIn();
        QCOMPARE(patientCount(*restored(backup, store.path("new"))), 0);
    }

    void aDriveThatIsPluggedInAgainLearnsOfItAtTheNextLogin()
    {
        ClinicWithDrive store;
        const QString backup = backUpDaily(*store);
        store.unplug();
        erasePatient(*store, store.patient);
        store.plugIn();
        Clinic::open(store.folder, nurse);
        store.loseComputer();
        Restore restore(backup, store.path("new"), nurse);
        VERIFY_CONTAINS(restore.describe(), "known only up to");
        QCOMPARE(patientCount(*restore.finish(false)), 0);
    }

    void whatCannotBeKnownIsSaidAndMadeUpForOnceTheDriveIsThere()
    {
        ClinicWithDrive store;
        store.addPatient(u"B2"_s, u"Stays"_s);
        QVERIFY(QFile::copy(backUpDaily(*store), store.path("carried")));
        erasePatient(*store, store.patient);
        store.loseComputer();
        store.unplug();

        VERIFY_CONTAINS(command("restore % %", {store.path("carried"), store.path("new")}).out, "ledger was not found");
        QCOMPARE(command("use %", {store.path("new")}).status, 0);
        QCOMPARE(patientCount(*Clinic::open(store.path("new"), nurse)), 2);
        store.plugIn();
        QCOMPARE(patientCount(*Clinic::open(store.path("new"), nurse)), 1);
    }

    void aDamagedLedgerIsNamed()
    {
        ClinicWithDrive store;
        const QString backup = backUpDaily(*store);
        store.loseComputer();
        const QString ledger = QDir(store.drive).entryInfoList({u"*.ledger"_s}).at(0).filePath();
        writeFile(ledger, readFile(ledger).replace("\"written\": \"2", "\"written\": \"3"));
        VERIFY_CONTAINS(Restore(backup, store.path("new"), nurse).describe(), ledger + u" cannot be read"_s);
    }

    void theLoginsAreTodaysEvenIfOnlyTheDriveIsLeft()
    {
        ClinicWithDrive store;
        const Login changed{nurse.user, u"a second password"_s}, successor{u"successor"_s, u"a third password"_s};
        addUser(*store, colleague, Role::Administrator);
        const QString backup = backUpDaily(*store), folder = store.path("new");
        const QByteArray keysThen = readFile(store->store().files().keys());
        setRole(*store, userOf(*store, colleague), Role::Clinician);
        changePassword(*store, nurse.password, changed.password);
        addUser(*store, successor, Role::Administrator);
        const QString newKey = proposeRecoveryKey(*store);
        replaceRecoveryKey(*store, newKey);
        store.loseComputer();

        VERIFY_FAILS(Restore(backup, folder, colleague), "Only an administrator");
        VERIFY_FAILS(Restore(backup, folder, nurse), "password has been changed");
        VERIFY_FAILS(Restore(backup, folder, nurse, store.recoveryKey), "key has been replaced");
        QVERIFY(!Restore(backup, folder, changed, newKey).bringsAnyoneBack());
        QCOMPARE(checkClinic(*Restore(backup, folder, successor).finish(true)), QStringList());

        QCOMPARE(userOf(*Clinic::open(folder, changed), colleague).role, Role::Clinician);
        VERIFY_FAILS(Clinic::open(folder, nurse), "is wrong");
        VERIFY_FAILS(Clinic::recover(folder, store.recoveryKey, nurse), "not this clinic's recovery key");
        QVERIFY(Clinic::recover(folder, newKey, successor));
        writeFile(ClinicFolder(folder).keys(), keysThen);
        VERIFY_FAILS(Clinic::open(folder, nurse), "does not belong to its key file");
    }

    void aCopyIsMarkedAndKeepsToItselfUntilItIsPutToUse()
    {
        const ClinicWithDrive store;
        addUser(*store, colleague, Role::Clinician);
        const QString backup = backUpDaily(*store), copy = store.path("copy");
        const QStringList onDrive = QDir(store.drive).entryList();
        VERIFY_CONTAINS(command("restore % %", {backup, copy}).err, "not the clinic in use");
        VERIFY_CONTAINS(command("patient erase % --id A1 --confirm", {copy}).err, "not the clinic in use");
        VERIFY_CONTAINS(command("backup %", {copy}).out, copy + u"/backups"_s);
        QCOMPARE(QDir(store.drive).entryList(), onDrive);
        QCOMPARE(patientCount(*restored(backup, store.path("second"))), 1);
        VERIFY_FAILS(putToUse(*openAgreeing(copy, colleague)), "Only an administrator");

        QCOMPARE(command("use %", {copy}).status, 0);
        const CallResult daily = command("backup %", {copy});
        QCOMPARE(daily.err, QString());
        VERIFY_CONTAINS(daily.out, store.drive);
        QCOMPARE(patientCount(*restored(backup, store.path("third"))), 0);
        QCOMPARE(patientCount(*Clinic::open(store.folder, nurse)), 1);
    }

    void aCopyFollowsLaterRemovalsWhoeverLogsInAndAClinicInUseDoesNot()
    {
        const ClinicWithDrive store;
        addUser(*store, colleague, Role::Clinician);
        const Id twin = store.addPatient(u"B2"_s, u"Zoe Q"_s);
        const QString backup = backUpDaily(*store);
        restored(backup, store.path("copy"));
        putToUse(*restored(backup, store.path("in use")));
        mergePatients(*store, store.patient, twin);
        QCOMPARE(patientCount(*Clinic::open(store.path("copy"), colleague)), 1);
        QCOMPARE(patientCount(*Clinic::open(store.path("in use"), colleague)), 2);
        resetPassword(*store, userOf(*store, colleague), u"another password"_s);
        VERIFY_FAILS(Clinic::open(store.path("copy"), colleague), "is wrong");
    }

    void whatIsErasedInACopyStaysOutOfItsOwnBackups()
    {
        const TestClinic store;
        const auto copy = restored(backUpDaily(*store), store.path("copy"));
        const QString backup = backUpDaily(*copy);
        erasePatient(*copy, store.patient);
        QCOMPARE(patientCount(*restored(backup, store.path("second"))), 0);
    }

    void aCopyInTheClinicsOwnPlaceDeletesNoneOfItsDailyBackups()
    {
        ClinicWithDrive store;
        QString backup;
        for (int day = 0; day < dailyBackupsKept; ++day)
            backup = backUpDaily(*store);
        store.loseFolder();
        backUpDaily(*restored(backup, store.folder));
        QCOMPARE(QDir(store.drive).entryList({u"*.nicobak"_s}).size(), dailyBackupsKept);
    }

    void theCopyFromBeforeAMigrationIsARestoredCopyToo()
    {
        const Scratch scratch;
        std::filesystem::copy(SOURCE_DIR "/tests/data/clinic-format-1", scratch.path("clinic").toStdString());
        const auto clinic = openAgreeing(scratch.path("clinic"), nurse);
        erasePatient(*clinic, findPatient(*clinic, u"D001"_s));
        const auto copy = Clinic::open(viewBackups(*clinic).backups.at(0).path, nurse);
        QVERIFY(viewClinic(*copy).restoredFrom.isValid());
        QCOMPARE(patientCount(*copy), 2);
    }

    void aClinicThatWasReplacedTakesNoChangesAndCanGiveADrillUp()
    {
        const ClinicWithDrive store;
        const QString backup = backUpDaily(*store);
        {
            const auto drill = restored(backup, store.path("drill"));
            putToUse(*drill);
            erasePatient(*drill, store.patient);
            changePassword(*drill, nurse.password, u"the drill's password"_s);
        }
        VERIFY_CONTAINS(command("patient edit % --id A1 --phone 1", {store.folder}).err, "takes no more changes");
        QCOMPARE(command("use %", {store.folder}).status, 1);
        QCOMPARE(command("use % --confirm", {store.folder}).status, 0);
        QCOMPARE(command("patient edit % --id A1 --phone 1", {store.folder}).status, 0);
        putToUse(*restored(backup, store.path("real")));
        QCOMPARE(patientCount(*restored(backup, store.path("again"))), 1);
        QVERIFY(!viewClinic(*Clinic::open(store.path("drill"), {nurse.user, u"the drill's password"_s})).isInUse());
    }

    void nobodyWhoHasDiedMayBeContactedAgain()
    {
        const ClinicWithDrive store;
        command("patient edit % --id A1 --contact yes", {store.folder});
        const QString backup = backUpDaily(*store);
        command("patient edit % --id A1 --died 2024-01-31", {store.folder});
        QVERIFY(!recordOf(*restored(backup, store.path("copy")), store.patient).patient.mayBeContacted());
    }
};
NICO_SUITE(RestoreTest)

} // namespace nico::test

#include "restore_test.moc"
