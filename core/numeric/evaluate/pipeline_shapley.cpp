#include "core/numeric/evaluate/pipeline_shapley.h"

#include "core/numeric/evaluate/shapley.h"
#include "core/numeric/evaluate/tree_shapley.h"
#include "core/numeric/parallel.h"

namespace nico {

Matrix pipelineShapleyValues(const Pipeline& pipeline, int label, const Matrix& rows, const Matrix& background,
                             int permutationPairs, Seed seed, const Progress& progress)
{
    const auto* ensemble = dynamic_cast<const TreeEnsemble*>(pipeline.model.get());
    if (ensemble && ensemble->output() == TreeEnsemble::Output::Probabilities && !pipeline.transform.pca &&
        pipeline.calibration.offsets.empty())
        return treeShapleyValues(ensemble->trees(), pipeline.transform.encoder, label, rows, background, progress);
    const Predictor predict = [&](const Matrix& x) { return pipeline.predictInstances(x, progress).column(label); };
    Matrix values(rows.rows(), rows.columns());
    const auto explainRow = [&](int r) {
        std::ranges::copy(shapleyValues(predict, rows.row(r), background, permutationPairs, seedFor(seed, r)),
                          values.row(r).begin());
    };
    parallelFor(rows.rows(), explainRow, progress);
    return values;
}

} // namespace nico
