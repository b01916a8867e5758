#include "core/base/system/files.h"
#include "tests/support/command_line.h"
#include "tests/support/suite.h"

namespace nico::test {

/// A file that a user keeps is neither lost nor changed unnoticed.
class SavedFilesTest : public QObject {
    Q_OBJECT

private slots:
    void aBackupIsReplacedOnlyWithConsent()
    {
        const TestClinic store;
        const QStringList paths{store->folder(), store.path("kept")};
        QCOMPARE(command("backup % --out %", paths).status, 0);
        const QByteArray backup = readFile(paths[1]);
        for (const char* call : {"backup % --out %", "report % --patient A1 --out %", "figures % --xlsx %"}) {
            const CallResult refused = command(call, paths);
            QCOMPARE(refused.status, 1);
            VERIFY_CONTAINS(refused.err, "is a backup");
            QVERIFY(readFile(paths[1]) == backup);
        }
        QCOMPARE(command("backup % --out % --confirm", paths).status, 0);
        QVERIFY(readFile(paths[1]) != backup);
    }

    void aChangedModelFileIsRefused()
    {
        const Scratch scratch;
        const QString model = scratch.path("model.json"), rows = scratch.write("rows.csv", vitalsCsv(40, 1));
        QCOMPARE(command("study severity % --models lda --save-model %", {rows, model}).status, 0);
        const QByteArray saved = readFile(model);
        const auto predictWith = [&](const QByteArray& content) {
            return command("predict % %", {scratch.write("changed.json", content), rows});
        };
        QCOMPARE(predictWith(QByteArray(saved).replace("\n", "\r\n")).status, 0);

        QByteArray otherDigit = saved;
        otherDigit[saved.indexOf("0.", saved.indexOf("\"pipeline\"")) + 2] ^= 1;
        VERIFY_CONTAINS(predictWith(otherDigit).err, "is damaged");
        VERIFY_CONTAINS(predictWith(otherDigit.replace("\"version\": 3", "\"version\": 1")).err, "is damaged");
        VERIFY_CONTAINS(predictWith(QByteArray(saved).replace("checksum", "checksun")).err, "is damaged");
    }
};
NICO_SUITE(SavedFilesTest)

} // namespace nico::test

#include "saved_files_test.moc"
