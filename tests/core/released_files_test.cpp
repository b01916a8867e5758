#include "core/base/system/files.h"
#include "core/clinic/commands/restore.h"
#include "core/clinic/views/models.h"
#include "core/store/rows/patient_lists.h"
#include "core/store/vault/login_states.h"
#include "core/store/vault/released_tokens.h"
#include "core/store/vault/removals.h"
#include "core/store/vault/unlocking.h"
#include "core/table/readers/read_table.h"
#include "tests/support/command_line.h"
#include "tests/support/records.h"

#include <QRegularExpression>
#include <filesystem>

namespace nico::test {

/// What release 0.2.0 stored opens whole. `tests/data/README.md` says how the SIMULATED files were made.
class ReleasedFilesTest : public QObject {
    Q_OBJECT

    static inline const QString recoveryKey = u"SSAR-4HYP-VG02-5Q8Z-1VRJ-FZSZ-5H6E-GNEB"_s;

    static QString released(const char* name) { return toQt(SOURCE_DIR "/tests/data/release-0.2.0/") + toQt(name); }

    /// It would write its ledger to where its backups were made, so their paths are moved into the scratch folder.
    static QString copyOfClinic(const Scratch& scratch)
    {
        const ClinicFolder folder(scratch.path("clinic"));
        std::filesystem::copy(released("clinic").toStdString(), folder.path.toStdString());
        Unlocked(nurse.user, nurse.password, KeyFile::read(folder.keys()), {})
            .connect(folder)
            ->database()
            .run("UPDATE backups SET path = ? || path", {folder.path});
        return folder.path;
    }

    /// Columns have been added since.
    static void verifySameValues(const QString& path, const QString& releasedPath)
    {
        const Table exported = readTable(path), earlier = readTable(releasedPath);
        QCOMPARE(exported.rows(), earlier.rows());
        for (const Column& column : earlier.columns)
            for (int row = 0; row < earlier.rows(); ++row)
                QCOMPARE(exported.column(column.name).textAt(row), column.textAt(row));
    }

    static void verifyWhole(const QString& folder)
    {
        const FakeClock clock(QDate(2027, 1, 2));
        const Scratch scratch;
        const auto clinic = Clinic::open(folder, nurse);
        QCOMPARE(checkClinic(*clinic), QStringList());
        QVERIFY(Clinic::open(folder, colleague));
        const auto trail = viewAuditTrail(*clinic, {});
        QVERIFY(trail.size() >= 103);
        for (const AuditLine& line : trail)
            QVERIFY2(line.describe() != line.action, qPrintable(line.action));

        QCOMPARE(command("export % --format csv --identified --all-patients --out %", {folder, scratch.path("export")})
                     .status,
                 0);
        const QStringList tables = QDir(released("export")).entryList(QDir::Files);
        QCOMPARE(tables.size(), 9);
        for (const QString& name : tables.filter(QRegularExpression(u"^(?!.*dictionary)"_s)))
            verifySameValues(scratch.path("export/") + name, released("export/") + name);
        QCOMPARE(command("export % --format csv --latest-weeks --out %", {folder, scratch.path("shifted")}).status, 0);
        verifySameValues(scratch.path("shifted/attempts.csv"), released("pseudonymous-attempts.csv"));

        const Id first = requirePatient(*clinic, u"D001"_s);
        VERIFY_NEAR(viewAssessments(*clinic, first).at(0).estimate.value().probabilities[Level::Light].value(),
                    0.6638038, 1e-6);
        VERIFY_NEAR(viewOutlooks(*clinic, first).at(0).probability, 0.1807144, 1e-6);
        QCOMPARE(viewClinic(*clinic).paper, Paper::Letter);
        // Whether or not anyone had looked at them.
        int estimates = 0;
        for (const Id patient : allPatients(clinic->store()))
            for (const Assessment& assessment : viewAssessments(*clinic, patient))
                estimates += assessment.estimate.has_value();
        QCOMPARE(databaseOf(*clinic).integer("SELECT count(*) FROM estimates"), estimates);

        // The colleague voided this visit, and its record was then merged into another.
        const PatientRecord merged = recordOf(*clinic, requirePatient(*clinic, u"X1"_s));
        QCOMPARE(merged.visits.at(1).voidReason + u", "_s + merged.visits.at(1).heldByName,
                 u"Simulated mistake, nurse"_s);
        QVERIFY(merged.openAlerts().size() == 1 && merged.calls.size() == 1 && merged.bookedAppointment() &&
                merged.tracking.weeks.size() == 1);
    }

private slots:

    void itsClinicOpensWhole()
    {
        const Scratch scratch;
        verifyWhole(copyOfClinic(scratch));
        QVERIFY(Clinic::recover(scratch.path("clinic"), recoveryKey, nurse));
    }

    void itsBackupIsRestoredWhole()
    {
        const Scratch scratch;
        // A restore may write beside the backup.
        QVERIFY(QFile::copy(released("backup.nicobak"), scratch.path("backup.nicobak")));
        Restore(scratch.path("backup.nicobak"), scratch.path("clinic"), nurse).finish(false);
        verifyWhole(scratch.path("clinic"));
    }

    void whatItNotedAsRemovedStaysSo()
    {
        const Scratch scratch;
        const auto clinic = Clinic::open(copyOfClinic(scratch), nurse);
        Store& store = clinic->store();
        const QByteArray noted = readFile(released("clinic/removals-440d4177.txt")).trimmed();
        QVERIFY(selectLedger(store).contains(noted));

        const Id patient = requirePatient(*clinic, u"D001"_s);
        scratch.write("removals-440d4177.txt",
                      patientTokens(store).at(patient) + '\n' + store.keyedHash("removed 4 colleague").toHex() + '\n');
        LedgerEntries entries = tokensReleasedIn(store, scratch.folder.path());
        spellOutTokens(store, entries);
        const Removal removal = removalsIn(store, entries).at(0);
        QVERIFY(removal.kind == Removal::Kind::Erasure && removal.records == std::vector{patient});
        const User user = loginsIn(entries).at(0).user;
        QVERIFY(user.name == colleague.user && user.removed);
    }

    void itsModelFileGivesTheSameAnswers()
    {
        const CallResult result = command("predict % %", {released("model.json"), released("cohort-simulated.csv")});
        QCOMPARE(result.out.toUtf8(), readFile(released("predictions.csv")));
    }

    void itsSavedStudyGivesTheSameScores()
    {
        const Json saved = readJsonFile(released("study.json"))["scores"]["results"];
        const CallResult again = command("rerun % --json", {released("study.json")});
        // Another kind of processor may round the predictions differently.
        VERIFY_CONTAINS(again.err.simplified(), "The data are the same as when the study was saved");
        const Json results = again.json()["results"];
        QCOMPARE(results.size(), 2);
        for (size_t i = 0; i < results.size(); ++i) {
            QVERIFY(results[i]["model"] == saved[i]["model"]);
            VERIFY_NEAR(results[i]["auc"].get<double>(), saved[i]["auc"].get<double>(), 1e-3);
        }
    }
};

NICO_SUITE(ReleasedFilesTest)

} // namespace nico::test

#include "released_files_test.moc"
