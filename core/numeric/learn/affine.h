#pragma once

#include "core/numeric/learn/learner.h"

namespace nico {

/// x -> x * weights + offsets.
struct Affine {
    Matrix weights;
    std::vector<float> offsets;

    [[nodiscard]] Matrix apply(const Matrix& x) const;
    [[nodiscard]] Json save() const;
    static Affine load(const Json& stored, int inputs, int outputs);
};

/// Class probabilities as the softmax of an affine map.
class LinearModel : public Model {
public:
    explicit LinearModel(Affine map) : m_map(std::move(map)) {}

    [[nodiscard]] Matrix probabilities(const Matrix& x) const override;
    [[nodiscard]] Json save() const override;
    static ModelPointer load(const Json& stored, ModelShape shape);

private:
    Affine m_map;
};

} // namespace nico
