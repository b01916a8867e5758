#include "core/numeric/learn/folds.h"

#include "core/base/sequence.h"
#include "core/numeric/random.h"

namespace nico {

std::vector<int> rarestLabels(const std::vector<int>& labels, const std::vector<std::vector<int>>& groups)
{
    const auto counts = tally(labels, std::ranges::max(labels) + 1);
    std::vector<int> rarest(groups.size());
    std::ranges::transform(groups, rarest.begin(), [&](const auto& rows) {
        return std::ranges::min(pick(labels, rows), {}, [&](int label) { return std::pair(counts[label], label); });
    });
    return rarest;
}

std::vector<TrainTestRows> splitsOf(const std::vector<int>& folds)
{
    std::vector<TrainTestRows> splits;
    for (const auto& test : groupsOf(folds))
        splits.push_back({indicesWhere(sizeOf(folds), [&](int r) { return folds[r] != folds[test.front()]; }), test});
    return splits;
}

std::vector<int> countPeople(const Dataset& data)
{
    std::vector<int> counts(data.classes.size());
    for (const auto& rows : groupsOf(data.person))
        for (const auto& ofClass : groupsOf(pick(data.y, rows)))
            ++counts[data.y[rows[ofClass.front()]]];
    return counts;
}

std::vector<int> stratifiedGroupSplit(const std::vector<int>& labels, const std::vector<int>& people,
                                      const std::vector<double>& shares, Seed seed)
{
    auto persons = groupsOf(people);
    Random(seed).shuffle(persons);
    std::vector<int> partOfRow(labels.size(), sizeOf(shares));
    for (const auto& members : groupsOf(rarestLabels(labels, persons))) {
        int given = 0;
        for (int part = 0; part < sizeOf(shares); ++part) {
            const int wanted = std::max(static_cast<int>(std::lround(shares[part] * sizeOf(members))), 1);
            const int end = std::min(given + wanted, sizeOf(members) - 1);
            for (; given < end; ++given)
                for (const int row : persons[members[given]])
                    partOfRow[row] = part;
        }
    }
    return partOfRow;
}

std::vector<int> stratifiedGroupFolds(const std::vector<int>& labels, const std::vector<int>& people, int folds,
                                      Seed seed)
{
    auto persons = groupsOf(people);
    Random(seed).shuffle(persons);
    std::vector<std::vector<int>> peopleByClass(std::ranges::max(labels) + 1, std::vector<int>(folds));
    std::vector<int> rowsByFold(folds), foldOfRow(labels.size());
    const auto candidates = indices(folds);
    const auto strata = rarestLabels(labels, persons);
    for (int person = 0; person < sizeOf(persons); ++person) {
        const auto& rows = persons[person];
        auto& ofClass = peopleByClass[strata[person]];
        const int fold = std::ranges::min(candidates, {}, [&](int f) { return std::pair(ofClass[f], rowsByFold[f]); });
        ++ofClass[fold];
        rowsByFold[fold] += sizeOf(rows);
        for (const int row : rows)
            foldOfRow[row] = fold;
    }
    return foldOfRow;
}

} // namespace nico
