#include "core/numeric/learn/affine.h"

#include "core/numeric/eigen_view.h"
#include "core/numeric/learn/stored.h"

namespace nico {

Matrix Affine::apply(const Matrix& x) const
{
    Matrix result(x.rows(), weights.columns());
    view(result).noalias() = view(x) * view(weights);
    view(result).rowwise() += Eigen::Map<const Eigen::RowVectorXf>(offsets.data(), sizeOf(offsets));
    return result;
}

Json Affine::save() const
{
    return {{"weights", storeMatrix(weights)}, {"offsets", offsets}};
}

Affine Affine::load(const Json& stored, int inputs, int outputs)
{
    Affine map{loadMatrix(stored.at("weights"), inputs, outputs)};
    map.offsets = loadNumbers(stored.at("offsets"), map.weights.columns());
    return map;
}

Matrix LinearModel::probabilities(const Matrix& x) const
{
    Matrix result = m_map.apply(x);
    softmaxRows(result);
    return result;
}

Json LinearModel::save() const
{
    return m_map.save();
}

ModelPointer LinearModel::load(const Json& stored, ModelShape shape)
{
    return std::make_shared<LinearModel>(Affine::load(stored, shape.inputs, shape.classes));
}

} // namespace nico
