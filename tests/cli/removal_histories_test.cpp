#include "core/base/system/files.h"
#include "core/clinic/commands/restore.h"
#include "core/numeric/random.h"
#include "core/store/rows/patients.h"
#include "core/store/vault/stored_keys.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

namespace nico::test {
namespace {

/// What a restore must not have more of than the clinic has.
struct Standing {
    QSet<QString> patients;
    QSet<QString> consents;
    QSet<QString> users;
    QSet<QString> administrators;
    /// One for each password, and one for the recovery key.
    QSet<QString> locks;

    explicit Standing(Clinic& clinic)
    {
        for (const PatientEntry& entry : selectPatients(clinic.store())) {
            patients << entry.code;
            for (const ConsentChange::Kind kind : valuesOf<ConsentChange::Kind>())
                if (recordOf(clinic, entry.id).patient.*consentField(kind))
                    consents << entry.code + u' ' + qtNameOf(kind);
        }
        for (const User& user : viewUsers(clinic)) {
            if (!user.removed)
                users << user.name;
            if (user.isAdministrator())
                administrators << user.name;
        }
        for (const KeyHolder& holder : KeyFile::read(clinic.store().files().keys()).holders)
            locks << QString::fromLatin1(holder.salt.toHex());
    }
};

/// Takes a folder out of reach for a while.
class Unplugged {
public:
    explicit Unplugged(QString folder) : m_folder(std::move(folder)) { QDir().rename(m_folder, m_folder + u" away"_s); }
    ~Unplugged() { QDir().rename(m_folder + u" away"_s, m_folder); }
    Q_DISABLE_COPY_MOVE(Unplugged)

private:
    QString m_folder;
};

} // namespace

/// After any history of removals, backups and kills, no restore brings one back. NICOSCOPE_TEST_ROUNDS says how many
/// histories; each is seeded by its number.
class RemovalHistoriesTest : public QObject {
    Q_OBJECT

    static void makeClinic(const Scratch& scratch)
    {
        const auto clinic = Clinic::create(scratch.path("clinic"), u"Test clinic"_s, nurse).clinic;
        clinic->ask = agreeToAll;
        for (const QString& name : {u"ann"_s, u"bob"_s})
            addUser(*clinic, {name, colleague.password}, Role::Administrator);
        for (int i = 0; i < 10; ++i)
            savePatient(*clinic, {.code = u"P%1"_s.arg(i),
                                  .name = u"Someone %1"_s.arg(i),
                                  .born = QDate(1960 + i, 1 + i, 1),
                                  .allowsContact = true,
                                  .researchConsent = i % 4 != 0});
        const ClinicSettings seen = viewClinic(*clinic).settings();
        ClinicSettings wanted = seen;
        makePrivateFolder(wanted.backupFolder = scratch.path("drive"));
        changeSettings(*clinic, seen, wanted);
        backUpDaily(*clinic);
    }

    static QString drawCall(Random& random, const Standing& live)
    {
        const auto shuffled = [&](const QSet<QString>& names) {
            std::vector<QString> list(names.begin(), names.end());
            std::ranges::sort(list);
            random.shuffle(list);
            return list;
        };
        const auto patients = shuffled(live.patients), others = shuffled(live.users - QSet{nurse.user});
        QStringList calls{u"backup clinic"_s, u"backup clinic --out drive/%1.nicobak"_s.arg(random.below(1000)),
                          u"recovery-key clinic"_s};
        if (patients.size() > 1)
            for (const QString& call :
                 {u"erase"_s, u"erase"_s, u"merge --duplicate "_s + patients[1], u"merge --duplicate "_s + patients[1],
                  u"edit --consent no"_s, u"edit --contact no"_s, u"edit --consent yes"_s})
                calls << u"patient %1 clinic --id %2"_s.arg(call, patients[0]);
        if (!others.empty())
            for (const QString& call : {u"role --role clinician"_s, u"password"_s, u"remove"_s})
                calls << u"user %1 clinic --name %2"_s.arg(call, others[0]);
        return calls[random.below(sizeOf(calls))] + u" --confirm"_s;
    }

    /// Half of the calls are left alone. Most jobs make some dozens of writes, and a change of key some hundreds.
    static QString drawFault(Random& random)
    {
        const QString kind = std::array{u"kill"_s, u"cut"_s, u"tear"_s}[random.below(3)];
        return random.chance(0.5) ? QString()
                                  : u"%1 %2"_s.arg(kind).arg(1 + random.below(random.chance(0.8) ? 50 : 400));
    }

private slots:
    void noRestoreBringsOneBack_data()
    {
        QTest::addColumn<int>("seed");
        for (int seed = qEnvironmentVariable("NICOSCOPE_TEST_ROUNDS", u"2"_s).toInt(); seed > 0; --seed)
            QTest::addRow("%d", seed) << seed;
    }

    void noRestoreBringsOneBack()
    {
        QFETCH(int, seed);
        Random random(seed);
        const Scratch scratch;
        qputenv("XDG_DATA_HOME", scratch.path("account").toUtf8());
        makeClinic(scratch);
        Standing live(*Clinic::open(scratch.path("clinic"), nurse));
        QSet<QString> everyLock;
        QString history;
        bool isDriveUpToDate = true;
        int kills = 0;

        for (int step = 0; step < 20; ++step) {
            const QString call = drawCall(random, live), fault = drawFault(random);
            const bool isUnplugged = !call.startsWith(u"backup") && random.chance(0.35);
            const auto withDriveAsItIs = [&](const auto& work) {
                const Unplugged drive(scratch.path(isUnplugged ? "drive" : "nothing"));
                return work();
            };
            const CallResult result = withDriveAsItIs([&] {
                return program(call, scratch.folder.path(), {{u"NICOSCOPE_FAULT"_s, fault}});
            });
            history += u"\n%1; %2; unplugged %3; status %4"_s.arg(call, fault).arg(isUnplugged).arg(result.status);
            QVERIFY2(result.status <= 0, qPrintable(history + result.err));
            kills += result.status != 0;
            isDriveUpToDate = !isUnplugged && (isDriveUpToDate || result.status == 0);

            // The restore comes before the next login, which would make up for what the kill has left undone.
            const auto backups = QDir(scratch.path("drive")).entryInfoList({u"*.nicobak"_s}, QDir::Files, QDir::Time);
            const QString backup = backups[random.below(sizeOf(backups))].filePath();
            const int losses = random.below(isDriveUpToDate ? 3 : 2);
            history += u"; restored %1 with %2 folders lost"_s.arg(backup).arg(losses);
            const Standing restored = [&] {
                const Unplugged clinic(scratch.path(losses > 0 ? "clinic" : "nothing"));
                const Unplugged account(scratch.path(losses > 1 ? "account" : "nothing"));
                return Standing(*Restore(backup, scratch.folder.filePath(QString::number(step)), nurse).finish(false));
            }();

            everyLock += live.locks;
            live = withDriveAsItIs([&] { return Standing(*Clinic::open(scratch.path("clinic"), nurse)); });
            isDriveUpToDate = !isUnplugged;
            const QByteArray said = history.toUtf8();
            QVERIFY2(live.patients.contains(restored.patients), said);
            QVERIFY2(live.consents.contains(restored.consents), said);
            QVERIFY2(live.users.contains(restored.users), said);
            QVERIFY2(live.administrators.contains(restored.administrators), said);
            QVERIFY2(!restored.locks.intersects(everyLock - live.locks), said);
            // Nor does it take more away, unless this very change was announced and then killed.
            if (result.status == 0)
                QVERIFY2(restored.patients == live.patients && restored.administrators == live.administrators &&
                             restored.locks == live.locks,
                         said);
        }
        qInfo("%d of the calls were killed", kills);
    }
};
NICO_SUITE(RemovalHistoriesTest)

} // namespace nico::test

#include "removal_histories_test.moc"
