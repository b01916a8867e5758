#include "core/store/rows/models.h"

#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/store/rows/revisions.h"

namespace nico {
namespace {

constexpr PerValue<Level, const char*> levelColumns{{"non_smoker", "light", "moderate", "heavy"}};

QString cardText(const ModelCard& card)
{
    return QString::fromUtf8(toBytes(card.toJson()));
}

Id insertModelRows(Store& store, const FittedModel& model, const QString& study, bool inUse)
{
    Database& database = store.database();
    const Id id = database.insert("models", ColumnValues()
                                                .set("author", store.userId())
                                                .set("added", now())
                                                .set("study", study)
                                                .set("in_use", inUse)
                                                .set("card", cardText(model.card)));
    for (const auto& [fold, pipeline] : model.parts)
        database.insert("model_parts", ColumnValues().set("model", id).set("fold", fold).set("pipeline", pipeline));
    for (const ModelMember& member : model.members)
        database.insert("model_members", ColumnValues()
                                             .set("model", id)
                                             .set("session", member.session)
                                             .set("patient", member.patient)
                                             .set("fold", member.fold));
    return id;
}

std::vector<ClinicModel> selectModelsWhere(Store& store, const QByteArray& condition, const QString& study)
{
    std::vector<ClinicModel> models;
    for (Rows rows = store.database().query("SELECT * FROM models WHERE " + condition + " ORDER BY id DESC", {study});
         rows.next();)
        models.push_back({.id = rows.get<Id>("id"),
                          .added = rows.moment("added"),
                          .inUse = rows.get<bool>("in_use"),
                          .card = ModelCard::fromJson(Json::parse(rows.get<QByteArray>("card").toStdString()))});
    return models;
}

} // namespace

Id insertModel(Store& store, const FittedModel& model)
{
    const Id id = insertModelRows(store, model, model.card.study, true);
    store.audit(AuditAction::UseModel, 0, id);
    return id;
}

void markRetired(Store& store, Id model)
{
    store.database().run("UPDATE models SET in_use = 0, author = ?, revision = revision + 1 WHERE id = ?",
                         {store.userId(), model});
    store.audit(AuditAction::RetireModel, 0, model);
}

Id putStarterModel(Store& store, const FittedModel& model)
{
    const Id known = store.database().integer(
        "SELECT id FROM models JOIN model_parts ON model = id WHERE study = 'shipped' AND card = ? AND pipeline = ?",
        {cardText(model.card), model.parts.at(allRowsPart)});
    return known != 0 ? known : insertModelRows(store, model, u"shipped"_s, false);
}

void deleteLearnedParts(Store& store, Id model)
{
    Database& database = store.database();
    database.run("DELETE FROM model_parts WHERE model = ?", {model});
    database.run("DELETE FROM model_members WHERE model = ?", {model});
    // Its typical values are people's own.
    Json card = Json::parse(selectRow(store, "models", model)["card"].get<std::string>());
    card.erase("reference");
    database.update("models", model, ColumnValues().set("card", toQt(card.dump())));
}

std::vector<ClinicModel> selectModels(Store& store, const QString& study)
{
    return selectModelsWhere(store, "study = ?", study);
}

std::optional<ClinicModel> selectModelInUse(Store& store, const QString& study)
{
    auto inUse = selectModelsWhere(store, "study = ? AND in_use", study);
    return inUse.empty() ? std::nullopt : std::optional(std::move(inUse.front()));
}

std::vector<Id> selectModelsTrainedOn(Store& store, Id patient)
{
    // A session may have been moved to the patient since the training.
    return store.database().ids("SELECT DISTINCT id FROM model_members JOIN models ON id = model WHERE patient = ?1 OR "
                                "(study = 'severity' AND session IN (SELECT id FROM sessions WHERE patient = ?1))",
                                {patient});
}

ModelParts selectModelParts(Store& store, Id model, Id patient)
{
    const QByteArray all = "SELECT * FROM model_members WHERE model = ?1";
    Rows rows = patient == 0
                    ? store.database().query(all, {model})
                    : store.database().query(all + " AND patient = ?2 UNION " + all +
                                                 " AND session IN (SELECT id FROM sessions WHERE patient = ?2)",
                                             {model, patient});
    std::vector<ModelMember> members;
    while (rows.next())
        members.push_back(
            {.session = rows.get<Id>("session"), .patient = rows.get<Id>("patient"), .fold = rows.get<int>("fold")});

    const auto readPart = [&store, model](int part) {
        Rows stored =
            store.database().query("SELECT pipeline FROM model_parts WHERE model = ? AND fold = ?", {model, part});
        if (!stored.next())
            fail(ErrorKind::Storage, tr("A part of the clinic's model is missing."));
        return stored.get<QByteArray>("pipeline");
    };
    return {readPart, members};
}

int putTrials(Store& store, const QByteArray& cohort, const QByteArrayList& trials)
{
    for (const QByteArray& trial : trials)
        store.database().insertIfNew("model_trials", ColumnValues().set("people", cohort).set("trial", trial));
    return static_cast<int>(store.database().integer("SELECT count(*) FROM model_trials"));
}

StoredEstimates selectEstimates(Store& store, Id model, Id patient)
{
    const QByteArray all = "SELECT * FROM estimates WHERE model = ?";
    Rows rows = patient == 0
                    ? store.database().query(all, {model})
                    : store.database().query(all + " AND session IN (SELECT id FROM sessions WHERE patient = ?)",
                                             {model, patient});
    StoredEstimates estimates;
    while (rows.next()) {
        LevelProbabilities& probabilities = estimates[{rows.get<Id>("session"), rows.get<int>("session_revision")}];
        for (const Level level : valuesOf<Level>())
            probabilities[level] = rows.get<std::optional<double>>(levelColumns[level]);
    }
    return estimates;
}

void putEstimate(Store& store, const Session& session, const Estimate& estimate)
{
    ColumnValues values;
    values.set("author", store.userId())
        .set("made", now())
        .set("session", session.id)
        .set("session_revision", session.revision)
        .set("model", estimate.model)
        .set("fold", estimate.part);
    for (const Level level : valuesOf<Level>())
        values.set(levelColumns[level], estimate.probabilities[level]);
    store.database().insertIfNew("estimates", values);
}

void putOutlook(Store& store, Id intake, Id model, int part, double probability)
{
    store.database().insertIfNew("outlooks", ColumnValues()
                                                 .set("author", store.userId())
                                                 .set("made", now())
                                                 .set("intake", intake)
                                                 .set("model", model)
                                                 .set("fold", part)
                                                 .set("probability", probability));
}

} // namespace nico
