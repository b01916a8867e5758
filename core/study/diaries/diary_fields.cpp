#include "core/study/diaries/diary_fields.h"

#include "core/base/text/month_names.h"
#include "core/numeric/forecast/series.h"
#include "core/table/import/people.h"

#include <QRegularExpression>

namespace nico {
namespace {

// Translators: the headings of a diary's columns.
constexpr const char* cigaretteWords = QT_TR_NOOP(
    "cigarettes, cigarette, cigs, cig, cpd; number, no, count, smoked, day, daily, a, today, yesterday, total");
constexpr const char* dayWords = QT_TR_NOOP("day, d; study, diary, number, no");

/// The longest series of days whose words, if it has any, say "cigarettes" or "day".
std::vector<int> findDayColumns(const QStringList& names)
{
    static const Vocabulary cigarettes(std::vector{cigaretteWords, "; d"}), days(dayWords);
    std::map<std::pair<DayHeading::Kind, QString>, std::vector<int>> series;
    for (int column = 0; column < names.size(); ++column)
        if (const auto day = DayHeading::of(names[column]);
            day && (day->stem.isEmpty() || cigarettes.covers(day->stem) || days.covers(day->stem)))
            series[{day->kind, day->stem}].push_back(column);
    const bool hasOneForAll = std::ranges::any_of(names, [](const QString& name) { return cigarettes.covers(name); });
    const auto best = std::ranges::max_element(
        series, {}, [](const auto& one) { return std::pair(cigarettes.covers(one.first.second), one.second.size()); });
    return best == series.end() || best->second.size() < 2 || hasOneForAll ? std::vector<int>() : best->second;
}

ImportField wholeNumberField(const QString& key, const QString& label, const char* headings, double lowest,
                             double highest)
{
    return {.key = key,
            .label = label,
            .headings = {headings},
            .type = ImportField::Type::Number,
            .traits = ImportField::HasNoMissingCodes,
            .lowest = lowest,
            .highest = highest};
}

/// Of a log that also has the cravings that passed.
ImportField smokedField()
{
    return {.key = u"smoked"_s,
            .label = tr("Whether it was smoked"),
            .headings = {QT_TR_NOOP("smoked, smoke, event, action; did, you, it, type")},
            .type = ImportField::Type::Code,
            .meanings = {{u"no"_s, tr("No"), QT_TR_NOOP("no, n, false, resisted, not smoked; craving, urge")},
                         {u"yes"_s, tr("Yes"), QT_TR_NOOP("yes, y, true, smoked, cigarette; a")}},
            .allowsCell = [](const QString& cell) { return !cell[0].isDigit(); }};
}

} // namespace

std::optional<DayHeading> DayHeading::of(const QString& heading)
{
    if (looksLikeDate(heading))
        return DayHeading{Kind::Date};
    if (const int weekday = weekdayNamed(heading))
        return DayHeading{Kind::Weekday, weekday};
    QStringList words = wordsIn(heading);
    const auto isNumber = [](const QString& word) { return word[0].isDigit(); };
    if (std::ranges::count_if(words, isNumber) != 1)
        return std::nullopt;
    static const QRegularExpression minus(uR"((^|[ _])[-−]\d)"_s);
    const int number = std::ranges::find_if(words, isNumber)->left(6).toInt();
    words.removeIf(isNumber);
    return DayHeading{Kind::Number, heading.contains(minus) ? -number : number, words.join(u' ')};
}

std::vector<ImportField> diaryFields()
{
    using enum ImportField::Type;
    return {personField(),
            {.key = u"cigarettes"_s,
             .label = tr("Cigarettes"),
             .headings = {cigaretteWords},
             .type = Number,
             .weight = ImportField::Weight::Grave,
             .traits = ImportField::TakesSeveral,
             .highest = maxPerDay,
             .findColumns = findDayColumns},
            {.key = u"date"_s,
             .label = tr("Date"),
             .headings = {QT_TR_NOOP("date, timestamp, day, time, week; diary, entry, and, beginning, starting")},
             .type = Date,
             .traits = ImportField::FoundByContent | ImportField::MayLackYear,
             .looksLike = looksLikeDate},
            {.key = u"time"_s,
             .label = tr("Time"),
             .headings = {QT_TR_NOOP("time, hour; day")},
             .traits = ImportField::FoundByContent,
             .looksLike = [](const QString& cell) { return readTimeOfDay(cell).has_value(); }},
            smokedField(),
            wholeNumberField(u"day"_s, tr("Day's number"), dayWords, -1e6, 1e6),
            wholeNumberField(u"month"_s, tr("Month"), QT_TR_NOOP("month"), 1, 12),
            wholeNumberField(u"year"_s, tr("Year"), QT_TR_NOOP("year"), 1900, 2200)};
}

std::vector<ImportSetting> diarySettings()
{
    return {personSetting(),
            {u"rows"_s, tr("Rows of one day"), {{u"one"_s, tr("There is only one")}, {u"add"_s, tr("Add them up")}}},
            {u"from"_s, tr("Date of day 1"), {}, formatDate(today().addDays(-7))}};
}

} // namespace nico
