#include "core/numeric/learn/kernels/neighbours.h"
#include "core/numeric/learn/learners/learners.h"
#include "core/numeric/learn/stored.h"

namespace nico {
namespace {

Distance distanceNamed(const std::string& name)
{
    const auto known = fromName<Distance>(name);
    requireIntact(known.has_value(), "settings");
    return *known;
}

class KnnModel : public Model {
public:
    KnnModel(TrainingSet rows, int neighbours, const std::string& distance, bool byDistance)
        : m_rows(std::move(rows)), m_neighbours(neighbours), m_distance(distanceNamed(distance)),
          m_byDistance(byDistance), m_search(m_rows.x, m_distance)
    {
        requireIntact(neighbours > 0, "settings");
    }

    [[nodiscard]] Matrix probabilities(const Matrix& x) const override
    {
        return std::move(byNeighbours(x, {m_neighbours}).front());
    }

    [[nodiscard]] std::vector<Matrix> byNeighbours(const Matrix& x, const std::vector<int>& counts) const
    {
        // A tiny vote for each class keeps the sum positive whatever the input.
        std::vector votes(counts.size(), Matrix(x.rows(), m_rows.classes(), 1e-30F));
        const auto found = m_search.nearest(x, std::clamp(m_rows.x.rows(), 1, counts.back()));
        for (int r = 0; r < x.rows(); ++r) {
            const auto& nearest = found[r];
            for (int i = 0; i < sizeOf(counts); ++i) {
                for (const Neighbour& neighbour : std::span(nearest).first(std::min(counts[i], sizeOf(nearest)))) {
                    const int label = m_rows.y[neighbour.index];
                    votes[i](r, label) += m_rows.classWeights[label] / (m_byDistance ? neighbour.distance + 1e-9F : 1);
                }
            }
        }
        std::ranges::for_each(votes, normaliseRows);
        return votes;
    }

    [[nodiscard]] Json save() const override
    {
        return {{"neighbours", m_neighbours},  {"distance", nameOf(m_distance)},
                {"by_distance", m_byDistance}, {"rows", storeMatrix(m_rows.x)},
                {"classes", m_rows.y},         {"class_weights", m_rows.classWeights}};
    }

private:
    TrainingSet m_rows;
    int m_neighbours;
    Distance m_distance;
    bool m_byDistance;
    NeighbourSearch m_search;
};

ModelPointer fitKnn(const TrainingSet& training, const Settings& settings, Seed, const Progress&)
{
    return std::make_shared<KnnModel>(training, settings.integer("neighbours"), settings.text("distance"),
                                      settings.text("weights") == "distance");
}

ModelPointer loadKnn(const Json& stored, ModelShape shape)
{
    TrainingSet rows{loadMatrix(stored.at("rows"), anySize, shape.inputs)};
    rows.y = loadCodes(stored.at("classes"), rows.x.rows(), shape.classes);
    rows.classWeights = loadNumbers(stored.at("class_weights"), shape.classes);
    return std::make_shared<KnnModel>(std::move(rows), stored.at("neighbours"), stored.at("distance"),
                                      stored.at("by_distance"));
}

} // namespace

std::vector<Matrix> knnByNeighbours(const Model& knn, const Matrix& x, const std::vector<int>& counts)
{
    return dynamic_cast<const KnnModel&>(knn).byNeighbours(x, counts);
}

Learner knnLearner()
{
    return {.id = "knn",
            .label = "KNN",
            .defaults = {{{"neighbours", 5.0}, {"distance", "euclidean"}, {"weights", "uniform"}}},
            .fit = fitKnn,
            .load = loadKnn,
            .storesTrainingRows = true};
}

} // namespace nico
