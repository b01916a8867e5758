#include "core/study/diaries/diary_set.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/forecast/simulated_smoker.h"
#include "core/study/data/roles.h"

namespace nico {
namespace {

template <class Test>
const Column* firstColumn(const Table& table, const Test& passes)
{
    const auto found = std::ranges::find_if(table.columns, passes);
    return found == table.columns.end() ? nullptr : &*found;
}

// A date comes first, since a "day" beside it may be a weekday or a day of the month.
const Column& dayColumn(const Table& table)
{
    for (const QString& name : {u"date"_s, u"day"_s})
        if (const Column* named = table.find(name))
            return *named;
    const auto isDate = [](const Column& column) { return column.type == ColumnType::Date; };
    return std::ranges::count_if(table.columns, isDate) == 1 ? *firstColumn(table, isDate) : table.column(u"day"_s);
}

struct DiaryRow {
    DayCount entry;
    int line;
};

CountSeries inOrder(std::vector<DiaryRow> rows)
{
    std::ranges::stable_sort(rows, {}, [](const DiaryRow& row) { return row.entry.day; });
    CountSeries diary;
    for (int i = 0; i < sizeOf(rows); ++i) {
        if (i == 0 || rows[i].entry.day != rows[i - 1].entry.day)
            diary.push_back(rows[i].entry);
        else if (rows[i].entry.count != rows[i - 1].entry.count)
            fail(ErrorKind::BadInput,
                 tr("Lines %1 and %2 give one person two counts for the same day. A diary has one row for each "
                    "person and day, and a column such as person_id if it holds several people.")
                     .arg(rows[i - 1].line)
                     .arg(rows[i].line));
    }
    if (diary.back().day - diary.front().day > longestDiaryDays)
        fail(ErrorKind::BadInput,
             tr("The days on lines %1 and %2 are over 30 years apart.").arg(rows.front().line).arg(rows.back().line));
    return diary;
}

} // namespace

const Column* cigaretteColumn(const Table& table)
{
    const Column* exact = table.find(u"cigarettes"_s);
    const auto isLikely = [](const Column& column) {
        return nameKey(column.name).startsWith(u"cig") || nameKey(column.name) == u"cpd";
    };
    return exact || std::ranges::count_if(table.columns, isLikely) != 1 ? exact : firstColumn(table, isLikely);
}

DiarySet diariesIn(const Source& source, const QString& countColumn)
{
    const Table& table = source.table;
    const Column* likely = countColumn.isEmpty() ? cigaretteColumn(table) : &table.column(countColumn);
    const Column &counts = likely ? *likely : table.column(u"cigarettes"_s), &days = dayColumn(table);
    const Column* people = table.find(u"person_id"_s);
    people = people ? people : firstColumn(table, [](const Column& column) { return isPersonName(column.name); });
    counts.requireNumbers();
    days.type == ColumnType::Date ? days.requireValid() : days.requireNumbers();

    DiarySet set{source.name, source.simulated, days.type == ColumnType::Date, {}, {}, table.notes};
    std::map<double, int> positions;
    std::vector<std::vector<DiaryRow>> rows;
    for (int r = 0; r < table.rows(); ++r) {
        const double count = counts.values[r], day = days.values[r], person = people ? people->values[r] : 0;
        const auto refuse = [&](const QString& cause) {
            fail(ErrorKind::BadInput, tr("%1, line %2: %3").arg(source.name).arg(table.lines[r]).arg(cause));
        };
        if (std::isnan(count))
            continue;
        if (count < 0 || count > maxPerDay)
            refuse(tr("a day's count is from 0 to %1, not %2. Leave a day without an entry empty.")
                       .arg(maxPerDay)
                       .arg(count));
        if (std::isnan(day) || std::isnan(person))
            refuse(tr("there is a count, but \"%1\" is empty.").arg(std::isnan(day) ? days.name : people->name));
        if ((!set.hasDates && day != std::floor(day)) || std::abs(day) > 1e6)
            refuse(tr("%1 is not a day's number. Number the days 1, 2, 3, or give dates such as 2024-01-31.")
                       .arg(days.textAt(r)));
        const auto [position, isNew] = positions.emplace(person, sizeOf(rows));
        if (isNew) {
            rows.emplace_back();
            set.people << (people ? people->idAt(r) : QString());
        }
        rows[position->second].push_back({{static_cast<int>(std::floor(day)), count}, table.lines[r]});
    }
    if (rows.empty())
        fail(ErrorKind::BadInput, tr("%1: \"%2\" holds no counts.").arg(source.name, counts.name));
    std::ranges::transform(rows, std::back_inserter(set.diaries), inOrder);
    return set;
}

DiarySet exampleDiaries()
{
    constexpr int peopleEach = 25, days = 84;
    DiarySet set{tr("Simulated example"), true};
    for (const SmokerCourse course : valuesOf<SmokerCourse>()) {
        for (int i = 1; i <= peopleEach; ++i) {
            set.people << u"%1-%2"_s.arg(qtNameOf(course)).arg(i);
            set.diaries.push_back(simulateDiary(course, days, sizeOf(set.people)));
        }
    }
    return set;
}

} // namespace nico
