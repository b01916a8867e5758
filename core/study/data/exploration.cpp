#include "core/study/data/exploration.h"

#include "core/base/text/json_text.h"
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

} // namespace

Exploration explore(std::shared_ptr<const Cohort> cohort, const Progress& progress)
{
    Exploration result{std::move(cohort)};
    const Dataset& data = result.cohort->data;
    const auto people = groupsOf(data.person);
    const bool hasTraces = data.rows() >= 3 * sizeOf(groupsOf(data.session));
    result.baseline = BaselineTable::of(data);
    result.traces.resize(data.features.size());

    Samples numbers;
    for (int f = 0; f < data.x.columns(); ++f) {
        progress.report(1.0 * f / data.x.columns());
        if (data.features[f].isCategory())
            continue;
        if (hasTraces)
            result.traces[f] = tracesOf(data, f);
        if (sizeOf(numbers) < maxCorrelated) {
            result.numbers.push_back(f);
            numbers.push_back(valuesByPerson(data, f, people));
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
    Json json{{"simulated", cohort->simulated}, {"classes", data.classes},       {"people", baseline.people},
              {"baseline", baseline.toJson()},  {"correlations", Json::array()}, {"pca_variance", varianceShares}};
    for (int a = 0; a < sizeOf(numbers); ++a)
        for (int b = a + 1; b < sizeOf(numbers); ++b)
            json["correlations"].push_back({{"a", data.features[numbers[a]].name},
                                            {"b", data.features[numbers[b]].name},
                                            {"r", correlations[a * sizeOf(numbers) + b].statistic},
                                            {"p", correlations[a * sizeOf(numbers) + b].p}});
    return json;
}

} // namespace nico
