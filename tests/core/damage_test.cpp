#include "core/base/system/files.h"
#include "core/store/vault/key_file.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {

/// A clinic's files change behind its back.
class DamageTest : public QObject {
    Q_OBJECT

    /// It fails, however often, until an administrator has accepted what it found.
    static void verifyFoundUntilAccepted(const QString& folder, const char* finding)
    {
        for (int time = 0; time < 2; ++time) {
            const CallResult result = command("check %", {folder});
            QCOMPARE(result.status, 1);
            VERIFY_CONTAINS(result.err.simplified(), finding);
        }
        QCOMPARE(command("check % --confirm", {folder}).status, 0);
        QCOMPARE(command("check %", {folder}).status, 0);
    }

    /// Returns the database as it was.
    static QByteArray damageAPageThatIsSeldomRead(TestClinic& store)
    {
        const qint64 page =
            databaseOf(*store).integer("SELECT rootpage FROM sqlite_master WHERE name = 'model_trials'");
        store.clinic.reset();
        QByteArray whole = readFile(store.path("clinic/clinic.db"));
        store.write("clinic/clinic.db", QByteArray(whole).replace(4096 * (page - 1) + 100, 3, "bad"));
        return whole;
    }

    static CallResult addVisit(const QString& folder) { return command("visit add % --patient A1 --co 3", {folder}); }

private slots:
    void noChangedCharacterOfTheKeyFileGoesUnnoticed()
    {
        const TestClinic store;
        const QByteArray whole = readFile(store->store().files().keys());
        for (qsizetype at = 0; at < whole.size(); ++at) {
            QByteArray changed = whole;
            changed[at] = static_cast<char>(whole[at] ^ 1);
            QByteArray read = whole;
            errorOf([&] { read = KeyFile::parse(changed, {}).toBytes(); });
            QVERIFY2(read == whole, changed);
        }
    }

    void aDamagedKeyFileIsMendedAndKillsNoKey_data()
    {
        QTest::addColumn<QByteArray>("field");
        for (const char* field : {"name_salt", "locked_secret", "sealed", "public_key"})
            QTest::newRow(field) << QByteArray(field);
    }

    void aDamagedKeyFileIsMendedAndKillsNoKey()
    {
        QFETCH(QByteArray, field);
        const TestClinic store;
        const QString path = store->store().files().keys();
        const QByteArray whole = readFile(path);
        QByteArray changed = whole;
        // The last holder is the recovery key.
        const qsizetype at = whole.lastIndexOf('"' + field + '"') + field.size() + 12;
        changed[at] = whole[at] == 'A' ? 'B' : 'A';
        writeFile(path, changed);
        verifyFoundUntilAccepted(store->folder(), "key file was damaged");
        QCOMPARE(readFile(path), whole);
        writeFile(path, changed);
        QVERIFY(Clinic::recover(store->folder(), store.recoveryKey, nurse));
    }

    void anOldKeyFileBringsNoPasswordBack()
    {
        const TestClinic store;
        const QByteArray before = readFile(store->store().files().keys());
        changePassword(*store, nurse.password, colleague.password);
        store.write("clinic/clinic.keys", before);
        VERIFY_FAILS(Clinic::open(store->folder(), nurse), "is wrong");
        QVERIFY(Clinic::open(store->folder(), {nurse.user, colleague.password}));
    }

    void aLostAuditHeadFailsTheCheckUntilItIsAcceptedAndStaysOnRecord()
    {
        const TestClinic store;
        QVERIFY(QFile::remove(store->store().files().auditHead()));
        QCOMPARE(addVisit(store->folder()).status, 0);
        verifyFoundUntilAccepted(store->folder(), "was once missing");
        store.write("clinic/audit.head", "999 00\n");
        verifyFoundUntilAccepted(store->folder(), "missing from the end");
        const QString trail = command("audit % --json", {store->folder()}).out;
        VERIFY_CONTAINS(trail, "clinic.headless");
        VERIFY_CONTAINS(trail, "clinic.cut");
    }

    void aDamagedDatabaseIsReadAndNotWrittenUntilItIsWholeAgain()
    {
        TestClinic store;
        const QString folder = store->folder();
        const QByteArray whole = damageAPageThatIsSeldomRead(store), damaged = readFile(store.path("clinic/clinic.db"));
        VERIFY_CONTAINS(addVisit(folder).err.simplified(), "nothing more is written");
        VERIFY_CONTAINS(command("patient list %", {folder}).out, "Quillfeather");
        QCOMPARE(command("check % --confirm", {folder}).status, 1);
        QVERIFY(readFile(store.path("clinic/clinic.db")) == damaged);

        store.write("clinic/clinic.db", whole);
        QCOMPARE(addVisit(folder).status, 0);
    }

    void damageThatOneProgramFindsInALargeDatabaseStopsTheOthers()
    {
        TestClinic store;
        const QString folder = store->folder();
        databaseOf(*store).script("CREATE TABLE ballast AS SELECT zeroblob(6000000)");
        damageAPageThatIsSeldomRead(store);
        store.clinic = openAgreeing(folder, nurse);
        QVERIFY(!store->store().isDamaged());
        QCOMPARE(command("backup %", {folder}).status, 1);
        VERIFY_FAILS(store.addPatient(u"B2"_s, u"Later"_s), "nothing more is written");
        QCOMPARE(addVisit(folder).status, 1);
    }
};
NICO_SUITE(DamageTest)

} // namespace nico::test

#include "damage_test.moc"
