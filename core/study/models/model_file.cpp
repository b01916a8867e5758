#include "core/study/models/model_file.h"

#include "core/base/crypto/secret.h"
#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/numeric/learn/stored.h"
#include "core/study/run/runner.h"

namespace nico {
namespace {

constexpr FileFormat modelFormat{"nicoscope-model", 3};
constexpr int firstVersionWithChecksum = 2;

/// Of the values, so that other line ends or indents do not count as damage.
std::string checksumOf(const Json& file)
{
    const QByteArray sketches = file.contains("training_rows") ? toBytes(file["training_rows"]) : QByteArray();
    return hashOf(toBytes(file.value("card", Json())) + toBytes(file.value("pipeline", Json())) + sketches)
        .toHex()
        .toStdString();
}

void verifyChecksum(const Json& file, const QString& path)
{
    if (file.at("version") < firstVersionWithChecksum && !file.contains("checksum"))
        return;
    if (file.value("checksum", Json()) != checksumOf(file))
        fail(ErrorKind::BadInput,
             tr("%1 is damaged, or is not a file of Nicoscope's.").arg(QDir::toNativeSeparators(path)));
}

/// Calibration moves the probabilities, so the rule that turns them into a class must move with them.
void keepDecisions(ModelCard& card, const Decision& evaluated, const Calibration& calibration)
{
    if (evaluated.positive < 0) {
        for (const float offset : calibration.offsets)
            card.classWeights.push_back(std::exp(-offset));
        return;
    }
    Matrix borderline(1, 2, static_cast<float>(1 - evaluated.threshold));
    borderline(0, evaluated.positive) = static_cast<float>(evaluated.threshold);
    calibration.apply(borderline);
    // A probability at the threshold is not above it, and rounding must not make it so.
    card.threshold = borderline(0, evaluated.positive) * (1 + 1e-6);
}

} // namespace

bool mayLeaveSource(const Cohort& cohort, const Learner& learner)
{
    return !(cohort.clinicBanding && learner.storesTrainingRows);
}

void saveModel(const QString& path, const StudyResult& result, const Evaluation& evaluation, const Progress& progress,
               const std::map<QString, QString>& about)
{
    if (!mayLeaveSource(*result.cohort, *evaluation.combination.learner))
        fail(ErrorKind::Denied,
             tr("A KNN or SVM model holds the patients' readings, so it cannot be written to a file."));
    ModelCard card = ModelCard::of(result, evaluation);
    card.about = about;
    const Pipeline pipeline = refitCalibrated(result, evaluation, noFold, Calibrate::Prevalence, progress);
    keepDecisions(card, result.decision(), pipeline.calibration);
    Json content{{"card", card.toJson()}, {"pipeline", pipeline.save()}};
    for (const RowHashes& hashes : result.cohort->rowHashes)
        if (const auto sketch = RowSketch::of(hashes, result.cohort->data.person); sketch && !card.banding)
            content["training_rows"].push_back(sketch->toJson());
    content["checksum"] = checksumOf(content);
    writeVersionedFile(path, modelFormat, content);
}

SavedModel loadModel(const QString& path)
{
    Json json = readVersionedFile(path, modelFormat);
    verifyChecksum(json, path);
    SavedModel model{ModelCard::fromJson(json["card"]), Pipeline::load(json["pipeline"])};
    QStringList features;
    for (const Feature& feature : model.pipeline.features)
        features << toQt(feature.name);
    requireIntact(features == model.card.roles.features && Json(model.pipeline.classes) == Json(model.card.classes),
                  "card and pipeline");
    requireIntact(model.card.classWeights.empty() || sizeOf(model.card.classWeights) == sizeOf(model.card.classes),
                  "class_weights");
    requireIntact(model.card.decision().positive < 0 || model.card.classes.size() == 2, "positive");
    for (const Json& sketch : json["training_rows"])
        model.trainingRows.push_back(RowSketch::fromJson(sketch));
    return model;
}

} // namespace nico
