#include "core/base/system/files.h"
#include "core/clinic/commands/restore.h"
#include "core/numeric/random.h"
#include "core/store/rows/patient_tables.h"
#include "core/store/vault/login.h"
#include "tests/support/command_line.h"
#include "tests/support/pty_device.h"
#include "tests/support/records.h"
#include "tests/support/suite.h"

#include <QDirIterator>
#include <QProcess>

#include <filesystem>

namespace nico::test {

/// Kills the command line, cuts its power or fails its disk, at a random one of the calls by which a job changes files.
/// NICOSCOPE_TEST_ROUNDS says how often for each job and fault.
class FaultsTest : public QObject {
    Q_OBJECT
    Scratch m_scratch;
    QString m_recoveryKey;

    struct Job {
        const char* name;
        /// It runs in a folder that holds `clinic`, `old`, `backup` and two files to import.
        const char* call;
        const char* otherClinic;

        [[nodiscard]] const char* clinic() const { return otherClinic ? otherClinic : "clinic"; }
    };
    static inline const auto jobs = std::to_array<Job>({
        {"record", "record clinic --patient A1 --oximeter masimo-ascii:PORT --seconds 2"},
        {"import", "import clinic --patient A1 readings.csv --map spo2=spo2,pr=pr,time=time"},
        {"list", "patient import clinic list.csv"},
        {"merge", "patient merge clinic --id A1 --duplicate B2"},
        {"migrate", "check old", "old"},
        {"password", "user password clinic"},
        {"rekey", "user remove clinic --name leaver"},
        {"recovery", "recovery-key clinic"},
        {"backup", "backup clinic --out out"},
        {"restore", "restore backup out", "out"},
        {"report", "report clinic --patient B2 --out out"},
        {"export", "export clinic --format csv --identified --all-patients --out out"},
    });

    /// What a job has left behind.
    struct Remains {
        bool hasClinic = false;
        QString password;
        /// The first recovery key no longer works, and the one that was printed does.
        bool hasNewRecoveryKey = false;
        /// By table.
        std::map<QString, qint64> rows;
        /// The sizes of the files in `out`, or of that file.
        std::map<QString, qint64> output;
        bool operator==(const Remains&) const = default;
    };

    [[nodiscard]] QString work(const char* name = "") const { return m_scratch.path("work/") + toQt(name); }

    void reset() const
    {
        QDir(work()).removeRecursively();
        std::filesystem::copy(m_scratch.path("fresh").toStdString(), work().toStdString(),
                              std::filesystem::copy_options::recursive);
    }

    [[nodiscard]] CallResult run(const Job& job, const std::map<QString, QString>& variables) const
    {
        reset();
        const PtyDevice oximeter(scripted([](int) { return masimoLine(97, 70); }), 4);
        return program(toQt(job.call).replace(u"PORT"_s, oximeter.port() + u" --wait 3"_s), work(), variables);
    }

    [[nodiscard]] CallResult runCounting(const Job& job) const
    {
        return run(job, {{u"NICOSCOPE_FAULT_COUNT"_s, m_scratch.path("count")}});
    }

    /// Throws if the clinic does not open, or is not whole.
    [[nodiscard]] Remains remainsOf(const Job& job, const QString& printed = {}) const
    {
        Remains found{ClinicFolder(work(job.clinic())).holdsClinic(), nurse.password};
        if (toQt(job.name) == u"recovery") {
            const auto openWith = [&](const QString& key) { openStore(ClinicFolder(work("clinic")), nurse, key); };
            found.hasNewRecoveryKey = !errorOf([&] { openWith(m_recoveryKey); }).isEmpty();
            if (found.hasNewRecoveryKey)
                openWith(printed);
        }
        if (toQt(job.name) == u"backup" && QFile::exists(work("out")))
            found.output[{}] = patientCount(*Restore(work("out"), work("restored"), nurse).finish(false));
        else if (QFileInfo(work("out")).isFile())
            found.output[{}] = textOfPdf(work("out")).size();
        for (const QFileInfo& file : QDir(work("out")).entryInfoList({u"*.csv"_s}))
            found.output[file.fileName()] = file.size();
        if (!found.hasClinic)
            return found;

        std::unique_ptr<Clinic> clinic;
        if (errorOf([&] { clinic = Clinic::open(work(job.clinic()), nurse); }).contains(u"password is wrong"))
            found.password = colleague.password;
        clinic = clinic ? std::move(clinic) : Clinic::open(work(job.clinic()), {nurse.user, found.password});
        if (const QStringList problems = checkClinic(*clinic); !problems.isEmpty())
            fail(ErrorKind::Damaged, problems.join(u' '));
        for (const PatientTable& owned : patientTables())
            found.rows[toQt(owned.name)] =
                databaseOf(*clinic).integer(QByteArray("SELECT count(*) FROM ") + owned.name);
        found.rows[u"users"_s] = databaseOf(*clinic).integer("SELECT count(*) FROM users WHERE NOT removed");
        return found;
    }

private slots:
    void initTestCase()
    {
        // All is made where it will be used, since a clinic writes its ledger wherever it has put a backup.
        qputenv("XDG_DATA_HOME", work("account").toUtf8());
        auto [clinic, recoveryKey] = Clinic::create(work("clinic"), u"Test clinic"_s, nurse);
        m_recoveryKey = recoveryKey;
        addUser(*clinic, {u"leaver"_s, colleague.password}, Role::Clinician);
        for (const QString& code : {u"A1"_s, u"B2"_s}) {
            const Id patient = savePatient(*clinic, {.code = code, .name = u"Zoë"_s + code, .born = QDate(1970, 2, 3)});
            addSession(*clinic, steadySession(patient, 85));
            saveDiary(*clinic, patient, {{dayNumber(today()) - 1, 12}, {dayNumber(today()), 9}});
        }
        backUp(*clinic, work("backup"));
        std::filesystem::copy(SOURCE_DIR "/tests/data/clinic-format-1", work("old").toStdString());
        QByteArray readings = "time,spo2,pr\n", list = "name,born\n";
        for (int i = 0; i < 120; ++i) {
            readings += QDateTime({2024, 1, 1}, {9, 0}).addSecs(i).toString(Qt::ISODate).toUtf8() + ",97,70\n";
            list += "Someone " + QByteArray::number(i) + ',' + dateOf(i).toString(Qt::ISODate).toUtf8() + '\n';
        }
        writeFile(work("readings.csv"), readings);
        writeFile(work("list.csv"), list);
        clinic.reset();
        QVERIFY(QDir().rename(work().chopped(1), m_scratch.path("fresh")));
    }

    void aJobIsDoneWhollyOrNotAtAll_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; index < sizeOf(jobs); ++index)
            QTest::newRow(jobs[index].name) << index;
    }

    void aJobIsDoneWhollyOrNotAtAll()
    {
        QFETCH(int, index);
        const Job& job = jobs[index];
        reset();
        const Remains before = remainsOf(job);
        const CallResult undisturbed = runCounting(job);
        QVERIFY2(undisturbed.status == 0, qPrintable(undisturbed.err));
        const Remains after = remainsOf(job, undisturbed.out);
        QVERIFY(after != before || toQt(job.name) == u"migrate");
        // A recording is saved as it goes, so its start may be there alone.
        Remains begun = before;
        begun.rows[u"sessions"_s] += toQt(job.name) == u"record";

        const CallResult cutAfterwards = run(job, {{u"NICOSCOPE_FAULT"_s, u"cut 1000000"_s}});
        QVERIFY2(remainsOf(job, cutAfterwards.out) == after, "A power cut after the job's end has undone it.");

        const int calls = readFile(m_scratch.path("count")).toInt();
        const QStringList faults = qEnvironmentVariable("NICOSCOPE_TEST_FAULTS", u"cut tear full error"_s).split(u' ');
        Random random(index);
        int hits = 0;
        for (int round = qEnvironmentVariable("NICOSCOPE_TEST_ROUNDS", u"1"_s).toInt(); round > 0; --round) {
            for (const QString& kind : faults) {
                const QString fault = u"%1 %2"_s.arg(kind).arg(1 + random.below(calls));
                const CallResult result = run(job, {{u"NICOSCOPE_FAULT"_s, fault}});
                Remains found;
                const QString damage = errorOf([&] { found = remainsOf(job, result.out); });
                const QByteArray said =
                    u"%1, status %2: %3 %4"_s.arg(fault).arg(result.status).arg(result.err, damage).toUtf8();
                QVERIFY2(damage.isEmpty(), said);
                QVERIFY2(found == after || (result.status != 0 && (found == before || found == begun)), said);
                QVERIFY2(result.status == 0 || (kind != u"full" && kind != u"error"
                                                    ? result.status == -1
                                                    : result.status == 1 && result.err.contains(QRegularExpression(
                                                                                u"disk|space|Input/output"_s))),
                         said);
                hits += result.status != 0;
            }
        }
        qInfo("%d of the runs were cut short, at some of %d calls", hits, calls);
    }

    void aPowerCutLosesWhatIsNotSynced()
    {
        const Job backup{"backup", "backup clinic --out out"};
        const auto sizeLeftWithout = [&](const QString& syncs) {
            const auto result =
                run(backup, {{u"NICOSCOPE_FAULT"_s, u"cut 1000000"_s}, {u"NICOSCOPE_LOST_SYNCS"_s, syncs}});
            return result.status == 0 && QFile::exists(work("out")) ? QFileInfo(work("out")).size() : -1;
        };
        QVERIFY(sizeLeftWithout({}) > 0);
        QCOMPARE(sizeLeftWithout(u"files"_s), 0);
        QCOMPARE(sizeLeftWithout(u"folders"_s), -1);
    }

    void anExportThatIsInterruptedOrKilledLeavesNothingHidden()
    {
        for (const Job& job : {Job{"xlsx", "export clinic --format xlsx --identified --all-patients --out out"},
                               Job{"csv", "export clinic --format csv --identified --all-patients --out out"},
                               Job{"handover", "patient handover clinic --id A1 --out out"}}) {
            QCOMPARE(runCounting(job).status, 0);
            const int calls = readFile(m_scratch.path("count")).toInt();
            // The export's own files are the last to be written. A run may need a write less, and then ends by itself.
            qsizetype drafts = 0, interrupted = 0;
            for (const int beforeLast : {1, 3, 6}) {
                const auto left = [&](const QStringList& names) {
                    return QDir(work()).entryList(names, QDir::AllEntries | QDir::Hidden);
                };
                interrupted +=
                    run(job, {{u"NICOSCOPE_FAULT"_s, u"interrupt %1"_s.arg(calls - beforeLast)}}).status == -1;
                QCOMPARE(left({u".nicoscope*"_s, u"out?*"_s}), QStringList());

                QVERIFY(run(job, {{u"NICOSCOPE_FAULT"_s, u"kill %1"_s.arg(calls - beforeLast)}}).status <= 0);
                drafts += left({u".nicoscope*"_s}).size();
                Clinic::open(work("clinic"), nurse);
                QCOMPARE(left({u".nicoscope*"_s}), QStringList());
            }
            QVERIFY2(drafts > 0 && interrupted > 0, job.name);
        }
    }

    void aProgramAndTheCommandLineLoseNoUpdate()
    {
        constexpr int writers = 4;
        const TestClinic store;
        std::array<QProcess, writers> programs;
        for (int i = 0; i < writers; ++i)
            programs[i].start(toQt(CLI_PROGRAM),
                              {u"diary"_s, u"set"_s, store->folder(), u"--patient"_s, u"A1"_s, u"--from"_s,
                               dateOf(dayNumber(today()) - i).toString(Qt::ISODate), u"--counts"_s, u"10"_s});
        int own = 0;
        for (QProcess& writer : programs) {
            while (writer.state() != QProcess::NotRunning && !writer.waitForFinished(20))
                saveDiary(*store, store.patient, {{dayNumber(today()) - writers - own++, 10}});
            QVERIFY2(writer.exitCode() == 0, writer.readAllStandardError());
        }
        QCOMPARE(sizeOf(recordOf(*store, store.patient).tracking.diary), writers + own);
        QCOMPARE(checkClinic(*store), QStringList());

        const Patient inAForm = recordOf(*store, store.patient).patient;
        QCOMPARE(command("patient edit % --id A1 --phone 0123", {store->folder()}).status, 0);
        VERIFY_FAILS(savePatient(*store, inAForm), "changed this meanwhile");
        QCOMPARE(recordOf(*store, store.patient).patient.phone, u"0123"_s);
    }
};

NICO_SUITE(FaultsTest)

} // namespace nico::test

#include "faults_test.moc"
