#include "core/numeric/learn/prepare/balance.h"

#include "core/numeric/learn/kernels/neighbours.h"
#include "core/numeric/random.h"

namespace nico {
namespace {

constexpr int oversamplingNeighbours = 5;

/// For each of `rows`, how many of its neighbours are of another class.
std::vector<double> hardnessOf(const TrainingSet& training, const std::vector<int>& rows, const Progress& progress)
{
    const auto neighbours =
        NeighbourSearch(training.x).nearestOthers(training.x, rows, oversamplingNeighbours, progress);
    std::vector<double> hardness(rows.size());
    for (int i = 0; i < sizeOf(rows); ++i)
        hardness[i] = std::ranges::count_if(
            neighbours[i], [&](Neighbour other) { return training.y[other.index] != training.y[rows[i]]; });
    return hardness;
}

/// How many new rows start from each of a class's rows.
std::vector<int> offspringOf(const std::vector<double>& hardness, int wanted, Random& random)
{
    std::vector<int> offspring(hardness.size());
    const double total = std::accumulate(hardness.begin(), hardness.end(), 0.0);
    if (total == 0) {
        for (int i = 0; i < wanted; ++i)
            ++offspring[random.below(sizeOf(offspring))];
        return offspring;
    }
    double reached = 0;
    for (int i = 0, given = 0; i < sizeOf(hardness); ++i) {
        reached += hardness[i];
        offspring[i] = static_cast<int>(std::lround(reached / total * wanted)) - given;
        given += offspring[i];
    }
    return offspring;
}

void oversample(TrainingSet& training, bool adaptive, Seed seed, const Progress& progress)
{
    const TrainingSet original = training;
    const int largest = std::ranges::max(tally(original.y, original.classes()));
    Random random(seed);
    std::vector<float> added(original.x.columns());
    for (const auto& rows : groupsOf(original.y)) {
        if (sizeOf(rows) == largest)
            continue;
        const auto hardness = adaptive ? hardnessOf(original, rows, progress) : std::vector<double>(rows.size());
        const auto offspring = offspringOf(hardness, largest - sizeOf(rows), random);
        const Matrix members = original.x.pickRows(rows);
        const auto parents = indicesWhere(members.rows(), [&](int i) { return offspring[i] > 0; });
        const auto nearest = NeighbourSearch(members).nearestOthers(members, parents, oversamplingNeighbours, progress);
        for (int p = 0; p < sizeOf(parents); ++p) {
            const int i = parents[p];
            const auto& neighbours = nearest[p];
            for (int child = 0; child < offspring[i]; ++child) {
                const int other = neighbours.empty() ? i : neighbours[random.below(sizeOf(neighbours))].index;
                const auto along = static_cast<float>(random.uniform());
                for (int c = 0; c < members.columns(); ++c)
                    added[c] = members(i, c) + along * (members(other, c) - members(i, c));
                training.x.appendRow(added);
                training.y.push_back(original.y[rows[i]]);
            }
        }
    }
}

} // namespace

void applyBalance(TrainingSet& training, Balance balance, Seed seed, const Progress& progress)
{
    if (addsRows(balance)) {
        oversample(training, balance == Balance::Adasyn, seed, progress);
    } else if (balance == Balance::Weights) {
        const auto counts = tally(training.y, training.classes());
        for (int k = 0; k < training.classes(); ++k)
            training.classWeights[k] = static_cast<float>(training.x.rows()) / (training.classes() * counts[k]);
    }
}

} // namespace nico
