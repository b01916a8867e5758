#include "core/store/rows/models.h"

#include "core/base/text/dates.h"
#include "core/base/sequence.h"

namespace nico {

Id addModel(Clinic& clinic, const QString& study, const QByteArray& card, const std::map<int, QByteArray>& parts,
            const std::vector<ModelMember>& members)
{
    Database& database = clinic.database();
    Id id = 0;
    clinic.transact([&] {
        clinic.requireAdministrator();
        for (const StoredModel& earlier : modelsFor(clinic, study))
            if (earlier.inUse)
                retireModel(clinic, earlier.id);
        id = database.insert(
            "INSERT INTO models (author, added_at, added_offset, study, in_use, card) VALUES (?, ?, ?, ?, 1, ?)",
            {clinic.userId(), now(), study, QString::fromUtf8(card)});
        for (const auto& [fold, pipeline] : parts)
            database.run("INSERT INTO model_parts VALUES (?, ?, ?)", {id, fold, pipeline});
        for (const ModelMember& member : members)
            database.run("INSERT INTO model_members VALUES (?, ?, ?, ?)",
                         {id, member.session, member.patient, member.fold});
        clinic.audit("model.use", 0, id);
    });
    return id;
}

void retireModel(Clinic& clinic, Id model)
{
    clinic.transact([&] {
        clinic.requireAdministrator();
        clinic.database().run("UPDATE models SET in_use = 0, author = ?, revision = revision + 1 WHERE id = ?",
                              {clinic.userId(), model});
        clinic.audit("model.retire", 0, model);
    });
}

Id keepShippedModel(Clinic& clinic, const QByteArray& card, const QByteArray& pipeline)
{
    Database& database = clinic.database();
    Id id = database.integer(
        "SELECT id FROM models JOIN model_parts ON model = id WHERE study = 'shipped' AND card = ? AND pipeline = ?",
        {QString::fromUtf8(card), pipeline});
    if (id == 0) {
        clinic.transact([&] {
            id = database.insert("INSERT INTO models (author, added_at, added_offset, study, in_use, card) VALUES (?, "
                                 "?, ?, 'shipped', 0, ?)",
                                 {clinic.userId(), now(), QString::fromUtf8(card)});
            database.run("INSERT INTO model_parts VALUES (?, ?, ?)", {id, allRowsPart, pipeline});
        });
    }
    return id;
}

int dropModelsTrainedOn(Clinic& clinic, Id patient)
{
    std::vector<Id> models;
    // A session may have been moved to the patient since the training.
    for (Rows rows = clinic.database().query(
             "SELECT DISTINCT model FROM model_members JOIN models ON id = model WHERE patient = ?1 OR "
             "(study = 'severity' AND session IN (SELECT id FROM sessions WHERE patient = ?1))",
             {patient});
         rows.next();)
        models.push_back(rows.integer());
    for (const Id model : models) {
        retireModel(clinic, model);
        clinic.database().run("DELETE FROM model_parts WHERE model = ?", {model});
        clinic.database().run("DELETE FROM model_members WHERE model = ?", {model});
        // Its typical values are people's own.
        Rows stored = clinic.database().query("SELECT card FROM models WHERE id = ?", {model});
        Json card = Json::parse(stored.next() ? stored.bytes().toStdString() : "{}");
        card.erase("reference");
        clinic.database().run("UPDATE models SET card = ? WHERE id = ?", {toQt(card.dump()), model});
    }
    return sizeOf(models);
}

std::vector<StoredModel> modelsFor(Clinic& clinic, const QString& study)
{
    std::vector<StoredModel> models;
    Rows rows = clinic.database().query(
        "SELECT id, added_at, added_offset, in_use, card FROM models WHERE study = ? ORDER BY id DESC", {study});
    while (rows.next())
        models.push_back({rows.integer(), rows.moment(), rows.flag(), rows.bytes()});
    return models;
}

QByteArray modelPart(Clinic& clinic, Id model, int part)
{
    Rows rows = clinic.database().query("SELECT pipeline FROM model_parts WHERE model = ? AND fold = ?", {model, part});
    if (!rows.next())
        fail(ErrorKind::Storage, tr("A part of the clinic's model is missing."));
    return rows.bytes();
}

std::optional<int> partUnseenBy(Clinic& clinic, Id model, Id session, Id patient)
{
    Rows folds = clinic.database().query("SELECT fold FROM model_members WHERE model = ?1 AND session = ?2 UNION "
                                         "SELECT fold FROM model_members WHERE model = ?1 AND patient = ?3",
                                         {model, session, patient});
    const int part = folds.next() ? folds.whole() : allRowsPart;
    return part != allRowsPart && folds.next() ? std::nullopt : std::optional(part);
}

int countTrials(Clinic& clinic, const QByteArray& people, const QByteArrayList& trials)
{
    clinic.transact([&] {
        for (const QByteArray& trial : trials)
            clinic.database().run("INSERT OR IGNORE INTO model_trials VALUES (?, ?)", {people, trial});
    });
    return static_cast<int>(clinic.database().integer("SELECT count(*) FROM model_trials WHERE people = ?", {people}));
}

void addEstimate(Clinic& clinic, EstimateKey key, int part, const LevelProbabilities& probabilities)
{
    QVariantList values{clinic.userId(), key.session, key.sessionRevision, key.model, part, now()};
    for (const auto& probability : probabilities)
        values << orNull(probability);
    clinic.database().run("INSERT OR IGNORE INTO estimates VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values);
}

std::optional<LevelProbabilities> storedEstimate(Clinic& clinic, EstimateKey key)
{
    Rows rows = clinic.database().query("SELECT non_smoker, light, moderate, heavy FROM estimates "
                                        "WHERE session = ? AND session_revision = ? AND model = ?",
                                        {key.session, key.sessionRevision, key.model});
    if (!rows.next())
        return std::nullopt;
    return LevelProbabilities{{rows.number(), rows.number(), rows.number(), rows.number()}};
}

} // namespace nico
