#include "core/study/data/exploration.h"

#include "core/base/text/json_text.h"
#include "core/numeric/learn/folds.h"
#include "core/numeric/learn/prepare/encoder.h"
#include "core/numeric/learn/prepare/pca.h"

namespace nico {
namespace {

Samples tracesOf(const Dataset& data, int feature)
{
    constexpr int longestTrace = 600;
    std::vector<Samples> byPosition(data.classes.size());
    for (const auto& rows : groupsOf(data.session)) {
        Samples& own = byPosition[data.y[rows.front()]];
        own.resize(std::max(sizeOf(own), std::min(sizeOf(rows), longestTrace)));
        for (int i = 0; i < std::min(sizeOf(rows), longestTrace); ++i)
            own[i].push_back(data.x(rows[i], feature));
    }
    Samples traces(byPosition.size());
    for (int k = 0; k < sizeOf(traces); ++k)
        for (const auto& values : byPosition[k])
            traces[k].push_back(summarise(values).mean);
    return traces;
}

Json testJson(const TestResult& test)
{
    return {{"statistic", test.statistic}, {"df", test.freedom}, {"p", test.p}};
}

} // namespace

Exploration explore(std::shared_ptr<const Cohort> cohort, const Progress& progress)
{
    Exploration result{std::move(cohort)};
    const Dataset& data = result.cohort->data;
    const auto people = groupsOf(data.person);
    const bool hasTraces = data.rows() >= 3 * sizeOf(groupsOf(data.session));
    Samples numbers;
    for (int f = 0; f < data.x.columns(); ++f) {
        progress.report(1.0 * f / data.x.columns());
        const bool isCategory = data.features[f].isCategory();
        const auto column = data.x.column(f);
        Baseline baseline{Samples(isCategory ? 0 : data.classes.size()),
                          Matrix(sizeOf(data.features[f].categories), sizeOf(data.classes))};
        std::vector<double> values;
        for (const auto& rows : people) {
            const int label = commonestLabel(data.y, rows);
            const double value =
                values.emplace_back(isCategory ? column[rows.front()] : summarise(pick(column, rows)).mean);
            if (std::isnan(value))
                ++baseline.missing;
            else if (isCategory)
                ++baseline.counts(static_cast<int>(value), label);
            else
                baseline.values[label].push_back(value);
        }
        // A number with two values is a yes or a no, whose shares a chi-square test compares.
        if (const auto sorted = sortedValues(values); !isCategory && distinctIn(sorted) == 2) {
            baseline.counts = Matrix(2, sizeOf(data.classes));
            for (int k = 0; k < sizeOf(data.classes); ++k)
                for (const double value : baseline.values[k])
                    ++baseline.counts(value == sorted.back(), k);
            baseline.countedValues = {plainNumber(sorted.front()), plainNumber(sorted.back())};
        }
        for (const std::string& category : data.features[f].categories)
            baseline.countedValues << toQt(category);
        baseline.test = baseline.counts.rows() > 0 ? chiSquareTest(baseline.counts) : compareMeans(baseline.values);
        if (!isCategory && hasTraces)
            baseline.traces = tracesOf(data, f);
        if (!isCategory && sizeOf(numbers) < mostCorrelated) {
            result.numbers.push_back(f);
            numbers.push_back(std::move(values));
        }
        result.baselines.push_back(std::move(baseline));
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
        Json entry{{"name", data.features[f].name},
                   {"missing", baseline.missing},
                   {"test", baseline.counts.rows() > 0 ? "chi-square"
                            : data.classes.size() == 2 ? "welch-t"
                                                       : "anova"}};
        entry.update(testJson(baseline.test));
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
