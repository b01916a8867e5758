#include "core/study/data/baseline.h"

#include "core/base/text/json_text.h"
#include "core/numeric/learn/folds.h"

namespace nico {
namespace {

/// For counts this is Yang and Dalton's (2012) Mahalanobis distance, which has a closed form: with m the mean of the
/// two classes' shares and d their difference, S = sum of d² / m gives the squared distance S / (1 - S / 4).
double standardisedDifference(const Baseline& baseline, int first, int second)
{
    if (!baseline.isCounted()) {
        const Summary a = summarise(baseline.values[first]), b = summarise(baseline.values[second]);
        return std::abs(a.mean - b.mean) / std::sqrt((a.sd * a.sd + b.sd * b.sd) / 2);
    }
    const auto a = baseline.counts.column(first), b = baseline.counts.column(second);
    const double inFirst = std::accumulate(a.begin(), a.end(), 0.0),
                 inSecond = std::accumulate(b.begin(), b.end(), 0.0);
    double sum = 0;
    for (int value = 0; value < sizeOf(a); ++value)
        if (const double p = a[value] / inFirst, q = b[value] / inSecond; p + q != 0)
            sum += 2 * (p - q) * (p - q) / (p + q);
    return sum < 4 - 1e-9 ? std::sqrt(sum / (1 - sum / 4)) : missingValue;
}

/// `values` and `labels` have an entry for each person.
Baseline baselineOf(const Feature& feature, const std::vector<double>& values, const std::vector<int>& labels,
                    int classes)
{
    Baseline baseline{.name = toQt(feature.name),
                      .values = Samples(feature.isCategory() ? 0 : classes),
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
    std::ranges::for_each(baseline.values, std::ranges::sort);
    // A number with two values is a yes or a no, whose shares are compared.
    if (const auto sorted = sortedValues(values); !feature.isCategory() && distinctIn(sorted) == 2) {
        baseline.counts = Matrix(2, classes);
        for (int k = 0; k < classes; ++k)
            for (const double value : baseline.values[k])
                ++baseline.counts(value == sorted.front() ? 0 : 1, k);
        baseline.countedValues = {plainNumber(sorted.front()), plainNumber(sorted.back())};
    }
    baseline.test = baseline.isCounted() ? chiSquareTest(baseline.counts) : compareMeans(baseline.values);
    if (const double exact = suitsChiSquare(baseline.counts) ? missingValue : fisherP(baseline.counts);
        !std::isnan(exact)) {
        baseline.test = {.p = exact};
        baseline.isExact = true;
    }
    for (int first = 0; first < classes; ++first)
        for (int second = 0; second < first; ++second)
            baseline.difference = std::fmax(baseline.difference, standardisedDifference(baseline, first, second));
    return baseline;
}

const char* testNameOf(const Baseline& baseline)
{
    if (baseline.isCounted())
        return baseline.isExact ? "fisher" : "chi-square";
    return baseline.values.size() == 2 ? "welch-t" : "anova";
}

} // namespace

std::vector<double> valuesByPerson(const Dataset& data, int feature, const std::vector<std::vector<int>>& people)
{
    const auto column = data.x.column(feature);
    std::vector<double> values(people.size());
    std::ranges::transform(people, values.begin(), [&](const auto& rows) {
        return data.features[feature].isCategory() ? column[rows.front()] : summarise(pick(column, rows)).mean;
    });
    return values;
}

BaselineTable BaselineTable::of(const Dataset& data)
{
    const auto persons = groupsOf(data.person);
    const auto labels = rarestLabels(data.y, persons);
    BaselineTable table{.people = tally(labels, sizeOf(data.classes))};
    for (int f = 0; f < data.x.columns(); ++f)
        table.features.push_back(
            baselineOf(data.features[f], valuesByPerson(data, f, persons), labels, sizeOf(data.classes)));
    return table;
}

Json BaselineTable::toJson() const
{
    Json json = Json::array();
    for (const Baseline& baseline : features) {
        Json entry{{"name", baseline.name},
                   {"missing", baseline.missing},
                   {"test", testNameOf(baseline)},
                   {"statistic", baseline.test.statistic},
                   {"df", baseline.test.df},
                   {"p", baseline.test.p},
                   {"standardised_difference", baseline.difference}};
        for (const auto& values : baseline.values)
            entry["by_class"].push_back({{"n", values.size()},
                                         {"mean", summarise(values).mean},
                                         {"sd", summarise(values).sd},
                                         {"median", quantile(values, 0.5)},
                                         {"quartiles", {quantile(values, 0.25), quantile(values, 0.75)}}});
        for (int r = 0; r < baseline.counts.rows(); ++r)
            entry["counts"][baseline.countedValues[r].toStdString()] =
                std::vector<int>(baseline.counts.row(r).begin(), baseline.counts.row(r).end());
        json.push_back(std::move(entry));
    }
    return json;
}

} // namespace nico
