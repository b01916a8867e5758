#include "core/numeric/learn/pipeline/pipeline.h"

#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/prepare/session_summary.h"
#include "core/numeric/learn/stored.h"

namespace nico {

Pipeline Pipeline::fit(const Prepared& prepared, const Learner& learner, const Settings& settings, Seed seed,
                       const Progress& progress)
{
    return {.features = prepared.features,
            .classes = prepared.classes,
            .learner = &learner,
            .transform = prepared.transform,
            .model = learner.fit(prepared.training, learner.defaults.with(settings), seed, progress)};
}

Matrix Pipeline::predictInstances(const Matrix& x, const Progress& progress) const
{
    Matrix result = probabilitiesOf(*model, transform.apply(x), progress);
    calibration.apply(result);
    return result;
}

Matrix Pipeline::predict(const Dataset& rows, const Progress& progress) const
{
    if (!learner->learnsFromSessions)
        return predictInstances(rows.x, progress);
    const Matrix result = predictInstances(summariseSessions(rows).x, progress);
    std::vector<int> summaryOfRow(rows.rows());
    int summary = 0;
    for (const auto& members : groupsOf(rows.session)) {
        for (const int row : members)
            summaryOfRow[row] = summary;
        ++summary;
    }
    return result.pickRows(summaryOfRow);
}

Json Pipeline::save() const
{
    Json storedFeatures = Json::array();
    for (const Feature& feature : features)
        storedFeatures.push_back({{"name", feature.name}, {"categories", feature.categories}});
    return {{"learner", learner->id},
            {"classes", classes},
            {"features", std::move(storedFeatures)},
            {"encoder", transform.encoder.save()},
            {"pca", transform.pca ? transform.pca->save() : Json()},
            {"calibration", {{"slope", calibration.slope}, {"offsets", calibration.offsets}}},
            {"model", model->save()}};
}

Pipeline Pipeline::load(const Json& stored)
try {
    Pipeline result;
    result.learner = &learnerNamed(stored.at("learner").get<std::string>());
    result.classes = stored.at("classes");
    requireIntact(result.classes.size() >= 2, "classes");
    for (const Json& feature : stored.at("features"))
        result.features.push_back({feature.at("name"), feature.at("categories")});
    const auto encoded = result.learner->learnsFromSessions ? summaryFeatures(result.features) : result.features;
    result.transform.encoder = Encoder::load(stored.at("encoder"), sizeOf(encoded));
    if (!stored.at("pca").is_null())
        result.transform.pca = Affine::load(stored.at("pca"), result.transform.outputs(), anySize);
    const Json& offsets = stored.at("calibration").at("offsets");
    result.calibration = {stored.at("calibration").at("slope"),
                          loadNumbers(offsets, offsets.empty() ? 0 : sizeOf(result.classes))};
    result.model = result.learner->load(stored.at("model"), {result.transform.outputs(), sizeOf(result.classes)});
    return result;
} catch (const Error& error) {
    throw error.pattern() ? Error(ErrorKind::BadInput, error.pattern(), error.detail()) : error;
} catch (const std::exception& error) {
    throw Error(ErrorKind::BadInput, "The model is damaged: %1", error.what());
}

} // namespace nico
