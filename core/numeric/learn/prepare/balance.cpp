#include "core/numeric/learn/prepare/balance.h"

#include "core/numeric/learn/kernels/neighbours.h"
#include "core/numeric/random.h"

namespace nico {
namespace {

constexpr int oversamplingNeighbours = 5;

/// For each of `rows`, how many of its neighbours are of another class.
std::vector<double> difficultyOf(const TrainingSet& training, const std::vector<int>& rows, const Progress& progress)
{
    const auto neighbours =
        NeighbourSearch(training.x).nearestOthers(training.x, rows, oversamplingNeighbours, progress);
    std::vector<double> difficulty(rows.size());
    for (int i = 0; i < sizeOf(rows); ++i)
        difficulty[i] = std::ranges::count_if(
            neighbours[i], [&](Neighbour other) { return training.y[other.index] != training.y[rows[i]]; });
    return difficulty;
}

/// How many new rows start from each of a class's rows.
std::vector<int> syntheticCounts(const std::vector<double>& difficulty, int wanted, Random& random)
{
    std::vector<int> counts(difficulty.size());
    const double total = std::accumulate(difficulty.begin(), difficulty.end(), 0.0);
    if (total == 0) {
        for (int i = 0; i < wanted; ++i)
            ++counts[random.below(sizeOf(counts))];
        return counts;
    }
    double cumulative = 0;
    for (int i = 0, given = 0; i < sizeOf(difficulty); ++i) {
        cumulative += difficulty[i];
        counts[i] = static_cast<int>(std::lround(cumulative / total * wanted)) - given;
        given += counts[i];
    }
    return counts;
}

void oversample(TrainingSet& training, bool adaptive, Seed seed, const Progress& progress)
{
    const TrainingSet original = training;
    const int largest = std::ranges::max(tally(original.y, original.classes()));
    Random random(seed);
    std::vector<float> synthetic(original.x.columns());
    for (const auto& rows : groupsOf(original.y)) {
        if (sizeOf(rows) == largest)
            continue;
        const auto difficulty = adaptive ? difficultyOf(original, rows, progress) : std::vector<double>(rows.size());
        const auto counts = syntheticCounts(difficulty, largest - sizeOf(rows), random);
        const Matrix members = original.x.pickRows(rows);
        const auto origins = indicesWhere(members.rows(), [&](int i) { return counts[i] > 0; });
        const auto nearest = NeighbourSearch(members).nearestOthers(members, origins, oversamplingNeighbours, progress);
        for (int p = 0; p < sizeOf(origins); ++p) {
            const int i = origins[p];
            const auto& neighbours = nearest[p];
            for (int sample = 0; sample < counts[i]; ++sample) {
                const int other = neighbours.empty() ? i : neighbours[random.below(sizeOf(neighbours))].index;
                const auto gap = static_cast<float>(random.uniform());
                for (int c = 0; c < members.columns(); ++c)
                    synthetic[c] = members(i, c) + gap * (members(other, c) - members(i, c));
                training.x.appendRow(synthetic);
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
