// The files that Nicoscope writes itself.
#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/clinic/clinic.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/random.h"
#include "core/store/vault/backup_file.h"
#include "core/store/vault/key_file.h"
#include "core/study/models/model_use.h"
#include "core/study/run/runner.h"
#include "core/table/readers/column_typing.h"
#include "core/table/readers/csv.h"
#include "core/table/writers/csv_writer.h"
#include "tests/fuzz/target.h"

namespace nico::fuzz {
namespace {

Table smallCohort(int people)
{
    Random random(1);
    QByteArray csv = "age,sex,quit\n";
    for (int i = 0; i < people; ++i)
        csv += csvLine({QString::number(30 + 10 * (i % 2) + random.below(30)), random.chance(0.5) ? u"f"_s : u"m"_s,
                        QString::number(i % 2)});
    return tableFromCells(readCsvCells(csv));
}

/// One for each learner, as small as it can be made.
QByteArrayList modelSeeds()
{
    const Preset& preset = presetNamed(u"quit"_s);
    const Source source = Source{smallCohort(40), u"cohort"_s}.after({u"band age at 50 as older"_s});
    const auto cohort = std::make_shared<const Cohort>(buildCohort(source, preset, {.target = u"quit"_s}));
    QByteArrayList seeds;
    for (const Learner& learner : knownLearners()) {
        StudyPlan plan{&preset, {std::string(learner.id)}, {Balance::None}, {learner.id == "lda"}, false, 2};
        for (const char* size : {"trees", "units", "epochs", "steps"})
            if (learner.defaults.values.contains(size))
                plan.settings[plan.models[0]].values[size] = 2.0;
        const StudyResult result = runStudy(cohort, plan);
        const QString path = scratchPath(u"saved.json"_s);
        saveModel(path, result, result.evaluations.front());
        // As format 1, since the fuzzer could never get a checksum right.
        Json seed = Json::parse(readFile(path).toStdString());
        seed["version"] = 1;
        seed.erase("checksum");
        seeds << QByteArray::fromStdString(seed.dump());
    }
    return seeds;
}

void readModel(const QByteArray& bytes)
{
    static const Table rows = smallCohort(4);
    const SavedModel model = loadModel(fileHolding(u"model.json"_s, bytes));
    require(!model.card.evidence().isEmpty(), "a model can be described");
    const Matrix answers = predictTable(model, recodedFor(model, rows)).probabilities;
    for (int r = 0; r < answers.rows(); ++r)
        for (const float share : answers.row(r))
            require(!(share < 0 || share > 1.001), "a probability runs from 0 to 1");
}

std::unique_ptr<Clinic> newClinic()
{
    static int made = 0;
    return Clinic::create(scratchPath(u"clinic-%1"_s.arg(++made)), u"Clinic"_s, {u"nurse"_s, u"correct horse"_s})
        .clinic;
}

void readKeys(const QByteArray& bytes)
{
    static const NumberedKey key{1, Secret::random()};
    KeyFile file = KeyFile::read(fileHolding(u"clinic.keys"_s, bytes));
    require(!file.tagOf(u"nurse"_s).isEmpty(), "a name has a tag");
    for (KeyHolder& holder : file.holders) {
        // At its real cost, Argon2id would take all the time.
        holder.memoryBytes = 8192;
        require(!holder.unlock(u"a wrong password"_s), "a wrong password opens nothing");
        holder.seal(key);
    }
}

/// The input is a backup without its closing hash, which the fuzzer could never get right.
QByteArrayList backupSeeds()
{
    const QString path = scratchPath(u"written.backup"_s);
    writeBackupFile(newClinic()->store(), path, {});
    const QByteArray whole = readFile(path);
    return {whole.first(whole.indexOf('\n') + 64)};
}

void readBackupFraming(const QByteArray& bytes)
{
    const QByteArray hashed = bytes + hashOf(bytes);
    require(!isWholeBackupFile(fileHolding(u"cut.backup"_s, hashed.chopped(1))), "a cut backup is not whole");
    const NewFolder folder(scratchPath(u"restored"_s));
    unpackBackupFile(fileHolding(u"whole.backup"_s, hashed), folder, {});
    require(bytes.endsWith(readFile(folder.database())), "the database comes back as it went in");
}

} // namespace

Targets storedTargets()
{
    return {{u"model"_s, modelSeeds, readModel},
            {u"keys"_s, [] { return QByteArrayList{readFile(newClinic()->store().files().keys())}; }, readKeys},
            {u"backup"_s, backupSeeds, readBackupFraming}};
}

} // namespace nico::fuzz
