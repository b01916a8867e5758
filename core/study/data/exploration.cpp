#include "core/study/data/exploration.h"

#include "core/base/text/json_text.h"
#include "core/numeric/learn/folds.h"
#include "core/numeric/learn/prepare/encoder.h"
#include "core/numeric/learn/prepare/pca.h"

namespace nico {
namespace {

Samples tracesOf(const Dataset& data, int feature)
{
    constexpr int maxTraceLength = 600;
    std::vector<Samples> byPosition(data.classes.size());
    for (const auto& rows : groupsOf(data.session)) {
        Samples& ofClass = byPosition[data.y[rows.front()]];
        ofClass.resize(std::max(sizeOf(ofClass), std::min(sizeOf(rows), maxTraceLength)));
        for (int i = 0; i < std::min(sizeOf(rows), maxTraceLength); ++i)
            ofClass[i].push_back(data.x(rows[i], feature));
    }
    Samples traces(byPosition.size());
    for (int k = 0; k < sizeOf(traces); ++k)
        for (const auto& values : byPosition[k])
            traces[k].push_back(summarise(values).mean);
    return traces;
}

/// For each person: the mean of a number, or the first value of a category.
std::vector<double> valuesByPerson(const Dataset& data, int feature, const std::vector<std::vector<int>>& people)
{
    const auto column = data.x.column(feature);
    std::vector<double> values(people.size());
    std::ranges::transform(people, values.begin(), [&](const auto& rows) {
        return data.features[feature].isCategory() ? column[rows.front()] : summarise(pick(column, rows)).mean;
    });
    return values;
}

/// `values` and `labels` have an entry for each person.
Baseline baselineOf(const Feature& feature, const std::vector<double>& values, const std::vector<int>& labels,
                    int classes)
{
    Baseline baseline{.values = Samples(feature.isCategory() ? 0 : classes),
                      .counts = Matrix(sizeOf(feature.categories), classes)};
    for (const std::string& category : feature.categories)
        baseline.countedValues << toQt(category);
    for (int i = 0; i < sizeOf(values); ++i) {
        if (std::isnan(values[i]))
            ++baseline.missing;
        else if (feature.isCategory())
            ++baseline.counts(static_cast<int>(values[i]), labels[i]);
        else
            baseline.values[labels[i]].push_back(values[i]);
    }
    // A number with two values is a yes or a no, whose shares a chi-square test compares.
    if (const auto sorted = sortedValues(values); !feature.isCategory() && distinctIn(sorted) == 2) {
        baseline.counts = Matrix(2, classes);
        for (int k = 0; k < classes; ++k)
            for (const double value : baseline.values[k])
                ++baseline.counts(value == sorted.front() ? 0 : 1, k);
        baseline.countedValues = {plainNumber(sorted.front()), plainNumber(sorted.back())};
    }
    baseline.test = baseline.isCounted() ? chiSquareTest(baseline.counts) : compareMeans(baseline.values);
    return baseline;
}

} // namespace

Exploration explore(std::shared_ptr<const Cohort> cohort, const Progress& progress)
{
    Exploration result{std::move(cohort)};
    const Dataset& data = result.cohort->data;
    const auto people = groupsOf(data.person);
    const bool hasTraces = data.rows() >= 3 * sizeOf(groupsOf(data.session));
    std::vector<int> labels(people.size());
    std::ranges::transform(people, labels.begin(), [&](const auto& rows) { return majorityLabel(data.y, rows); });

    Samples numbers;
    for (int f = 0; f < data.x.columns(); ++f) {
        progress.report(1.0 * f / data.x.columns());
        auto values = valuesByPerson(data, f, people);
        result.baselines.push_back(baselineOf(data.features[f], values, labels, sizeOf(data.classes)));
        if (data.features[f].isCategory())
            continue;
        if (hasTraces)
            result.baselines.back().traces = tracesOf(data, f);
        if (sizeOf(numbers) < maxCorrelated) {
            result.numbers.push_back(f);
            numbers.push_back(std::move(values));
        }
    }
    for (const auto& first : numbers)
        for (const auto& second : numbers)
            result.correlations.push_back(correlate(first, second));
    result.varianceShares = fitPca(Encoder::fit(data).apply(data.x)).varianceShares;
    return result;
}

Json Exploration::toJson() const
{
    const Dataset& data = cohort->data;
    Json json{{"simulated", cohort->simulated}, {"classes", data.classes},       {"people", cohort->peopleByClass()},
              {"baseline", Json::array()},      {"correlations", Json::array()}, {"pca_variance", varianceShares}};
    for (int f = 0; f < sizeOf(baselines); ++f) {
        const Baseline& baseline = baselines[f];
        const char* testOfMeans = data.classes.size() == 2 ? "welch-t" : "anova";
        Json entry{{"name", data.features[f].name},
                   {"missing", baseline.missing},
                   {"test", baseline.isCounted() ? "chi-square" : testOfMeans},
                   {"statistic", baseline.test.statistic},
                   {"df", baseline.test.df},
                   {"p", baseline.test.p}};
        for (const auto& values : baseline.values)
            entry["by_class"].push_back(
                {{"n", values.size()}, {"mean", summarise(values).mean}, {"sd", summarise(values).sd}});
        for (int r = 0; r < baseline.counts.rows(); ++r)
            entry["counts"][baseline.countedValues[r].toStdString()] =
                std::vector<int>(baseline.counts.row(r).begin(), baseline.counts.row(r).end());
        json["baseline"].push_back(std::move(entry));
    }
    for (int a = 0; a < sizeOf(numbers); ++a)
        for (int b = a + 1; b < sizeOf(numbers); ++b)
            json["correlations"].push_back({{"a", data.features[numbers[a]].name},
                                            {"b", data.features[numbers[b]].name},
                                            {"r", correlations[a * sizeOf(numbers) + b].statistic},
                                            {"p", correlations[a * sizeOf(numbers) + b].p}});
    return json;
}

} // namespace nico
