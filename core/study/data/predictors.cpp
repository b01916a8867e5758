#include "core/study/data/predictors.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/study/data/person_columns.h"

#include <QDate>
#include <QRegularExpression>

#include <map>

namespace nico {
namespace {

enum class Unfitness { None, NoMeasurement, SurveyDesign, MostlyMissing, HoldsCodes };

/// Row numbers under any name, as pandas and R write them.
bool isRowIndex(const Column& column)
{
    constexpr size_t tooLongForChance = 20;
    return column.values.size() >= tooLongForChance &&
           std::ranges::adjacent_find(
               column.values, [](double a, double b) { return !(b > a) || b != std::floor(b); }) == column.values.end();
}

/// Written like 20240131. A tenth may be codes for an unknown date.
bool holdsCompactDates(const Column& column)
{
    const auto dates = std::ranges::count_if(column.values, [](double value) {
        const bool isInRange = value >= 19'000'101 && value <= 21'001'231 && value == std::floor(value);
        const int digits = isInRange ? static_cast<int>(value) : 0;
        return QDate::isValid(digits / 10'000, digits / 100 % 100, digits % 100);
    });
    return 10 * dates >= 9 * (sizeOf(column.values) - column.missingCount());
}

bool describesSurveyDesign(const Column& column)
{
    static const QRegularExpression name(
        u"^(wt[a-z]+(\\dyr?|prp)|wtdrd1|wtdr2d|wtitvex|wtfa.*|sdmv.+|k?strat(a|um)|psu|llcpwt|ststr|"
        "(sample|sampling|samp|survey|svy|design|final|person|pop|post|p|ip)(weights?|wgt|wt))$"_s);
    static const QRegularExpression description(u"(sampl(e|ing)|survey|design|interview|exam) weight|pseudo-"_s);
    return nameKey(column.name).contains(name) || folded(column.description).contains(description);
}

Unfitness unfitnessOf(const Column& column, const Column& outcome)
{
    constexpr double nearlyAll = 0.8;
    // A column with a problem stays in, so that the problem is reported and not silently avoided.
    const bool isUsable = column.type == ColumnType::Number || column.type == ColumnType::Category ||
                          (column.type == ColumnType::Text && !column.problem.isEmpty());
    const Summary summary = summarise(column.values);
    if (!isUsable || isIdName(column.name) || !(summary.lowest < summary.highest) ||
        outcome.derivedFrom.contains(column.name) || column.derivedFrom.contains(outcome.name) ||
        (column.type == ColumnType::Number && (isRowIndex(column) || holdsCompactDates(column))))
        return Unfitness::NoMeasurement;
    if (describesSurveyDesign(column))
        return Unfitness::SurveyDesign;
    const auto studied =
        indicesWhere(sizeOf(outcome.values), [&](int row) { return !std::isnan(outcome.values[row]); });
    if (summarise(pick(column.values, studied)).count < (1 - nearlyAll) * sizeOf(studied))
        return Unfitness::MostlyMissing;
    return missingCodesIn(column).isEmpty() ? Unfitness::None : Unfitness::HoldsCodes;
}

QString describe(Unfitness unfitness)
{
    switch (unfitness) {
    case Unfitness::SurveyDesign:
        return tr("Not used as predictors, being a survey's weights or strata: %1.");
    case Unfitness::MostlyMissing:
        return tr("Not used as predictors, being nearly all missing: %1.");
    case Unfitness::HoldsCodes:
        return tr("Not used as predictors until what looks like missing codes is declared by a step: %1.");
    default:
        return tr("Not used as predictors, being ids, dates, free text, constant or part of the outcome: %1.");
    }
}

} // namespace

QStringList missingCodesIn(const Column& column)
{
    static const QRegularExpression highCode(u"^(7+|8+|9+|9+[678]|6{3,}|5{3,})$"_s),
        lowCode(u"^-([789]|7+|8+|9+[78]?)$"_s);
    if (column.type != ColumnType::Number)
        return {};
    auto values = sortedValues(column.values);
    values.erase(std::unique(values.begin(), values.end()), values.end());
    const auto textOf = [&](int i) { return plainNumber(values[i], 15); };
    int first = 0, end = sizeOf(values);
    while (first < end && textOf(first).contains(lowCode))
        ++first;
    if (end - first < 2 || values[first] < 0)
        first = 0;
    for (int cut = end - 1; cut >= first + 2 && textOf(cut).contains(highCode); --cut) {
        const double lowest = values[first], highest = values[cut - 1];
        // A count such as 0, 1, 2, 7 is no list of answers.
        const bool couldBeCount = values[cut] < 10 && lowest < 1 && highest > 1;
        if (!couldBeCount && values[cut] - highest >= std::max({(highest - lowest) / 2, highest / 5, 2.0}))
            end = cut;
    }
    QStringList codes;
    for (int i = 0; i < sizeOf(values); ++i)
        if (i < first || i >= end)
            codes << textOf(i);
    return codes;
}

QStringList defaultPredictors(const Table& table, const QStringList& columns, const Column& outcome, QStringList& notes)
{
    std::map<Unfitness, QStringList> names;
    for (const QString& name : columns) {
        const Column& column = table.column(name);
        const Unfitness unfitness = unfitnessOf(column, outcome);
        names[unfitness] << (unfitness == Unfitness::HoldsCodes
                                 ? u"%1 (%2)"_s.arg(name, missingCodesIn(column).join(u", "))
                                 : name);
    }
    for (const auto& [unfitness, passedOver] : names)
        if (unfitness != Unfitness::None)
            notes << describe(unfitness).arg(passedOver.join(u", "));
    return names[Unfitness::None];
}

} // namespace nico
