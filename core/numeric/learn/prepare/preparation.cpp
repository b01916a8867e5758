#include "core/numeric/learn/prepare/preparation.h"

#include "core/numeric/learn/prepare/pca.h"
#include "core/numeric/learn/prepare/session_summary.h"

namespace nico {

Matrix Transform::apply(const Matrix& x) const
{
    const Matrix encoded = encoder.apply(x);
    return pca ? pca->apply(encoded) : encoded;
}

int Transform::outputs() const
{
    return pca ? pca->weights.columns() : sizeOf(encoder.outputs());
}

Prepared prepare(const Dataset& training, const Preparation& preparation, Seed seed, const Progress& progress)
{
    Dataset instances = preparation.summariseSessions ? summariseSessions(training) : training;
    const int before = instances.rows();
    if (preparation.removeOutliers)
        instances = instances.subset(rowsWithoutOutliers(instances));
    if (const int absent = indexOf(tally(instances.y, sizeOf(instances.classes)), 0); absent >= 0)
        throw Error(ErrorKind::BadInput,
                    "Too few people are in class \"%1\": none is left to train on once the test people are set aside.",
                    instances.classes[absent]);

    Prepared result{.features = training.features,
                    .classes = training.classes,
                    .transform = {.encoder = Encoder::fit(instances)},
                    .outliers = before - instances.rows()};
    if (preparation.selection != Selection::None)
        result.featureScores =
            selectFeatures(instances, result.transform.encoder, preparation.selection, seed, progress);
    for (int f = 0; f < sizeOf(result.featureScores); ++f)
        if (!result.featureScores[f].kept)
            result.transform.encoder.dropFeature(f);
    result.training = {result.transform.encoder.apply(instances.x), instances.y,
                       std::vector<float>(instances.classes.size(), 1)};
    if (preparation.pca) {
        result.transform.pca = fitPca(result.training.x).projection;
        result.training.x = result.transform.pca->apply(result.training.x);
    }
    applyBalance(result.training, preparation.balance, seed, progress);
    return result;
}

} // namespace nico
