#include "core/study/diaries/diary_import.h"

#include "core/base/text/typed.h"
#include "core/numeric/summary.h"
#include "core/study/diaries/diary_days.h"
#include "core/study/diaries/diary_fields.h"
#include "core/table/cell_values.h"
#include "core/table/import/column_matching.h"
#include "core/table/import/people.h"

#include <set>

namespace nico {
namespace {

struct RowCount {
    int day;
    double count;
    int row;
};
using RowCounts = std::vector<RowCount>;

/// Splits counts that are in the order of their days.
std::vector<std::span<const RowCount>> byDay(const RowCounts& counts)
{
    std::vector<std::span<const RowCount>> days;
    for (auto first = counts.begin(); first != counts.end(); first += sizeOf(days.back()))
        days.emplace_back(first, std::ranges::upper_bound(first, counts.end(), first->day, {}, &RowCount::day));
    return days;
}

/// A count such as 99 that is far above all of the diary's usual ones; otherwise 0.
double likelyMissingCode(const CountSeries& diary)
{
    const auto isUsualCode = [](double count) { return contains(std::array{77.0, 88.0, 97.0, 98.0, 99.0}, count); };
    std::vector<double> others;
    for (const DayCount& entry : diary)
        if (!isUsualCode(entry.count))
            others.push_back(entry.count);
    const double usual = others.empty() ? 0 : quantile(sortedValues(others), 0.75);
    const auto found = std::ranges::find_if(
        diary, [&](const DayCount& entry) { return isUsualCode(entry.count) && entry.count > 2 * usual; });
    return found == diary.end() ? 0 : found->count;
}

class DiaryReader {
public:
    DiaryReader(MappedTable& table, const std::optional<DiaryOwner>& owner)
        : m_table(table), m_owner(owner), m_counts(table[u"cigarettes"]), m_people(table[u"person"]), m_days(table),
          m_set{table.fileName, isSimulated(table.fileName, table.cells.names), m_days.areDates()},
          m_when(table.rows(), missingValue)
    {
    }

    DiarySet read()
    {
        if (m_owner)
            prepareForOwner(*m_owner);
        if (m_counts)
            m_table.leaveOut(u"smoked");
        if (!m_table[u"date"] && !m_table[u"day"] && !m_days.isWide())
            return {};
        m_table.readRows([this](int row) { readRow(row); });
        for (RowCounts& counts : m_rows)
            std::ranges::stable_sort(counts, {}, &RowCount::day);
        takeRunningNumbersAsOne();
        const bool addsUp = isLog();
        if (!addsUp && !m_table.require(u"cigarettes")) {
            if (m_hasTimes)
                m_table.doubt(ImportField::Weight::Grave,
                              tr("If each row is one cigarette, say that they add up (--rows add)."));
            return {};
        }
        doubtHiddenPeople(m_table, m_when, Turns::UnderNames);
        if (!addsUp)
            doubtRepeatedDays();
        for (const RowCounts& counts : m_rows)
            m_set.diaries.push_back(addsUp ? addedUp(counts) : oneForEachDay(counts));
        finish();
        m_set.notes = m_table.report().notes;
        return std::move(m_set);
    }

private:
    void prepareForOwner(const DiaryOwner& owner)
    {
        if (m_set.simulated && !owner.isInDemo)
            fail(ErrorKind::BadInput, tr("%1 is simulated, so it can only go into a demo clinic.").arg(m_set.name));
        keepOnePerson(m_table, {owner.code, owner.name});
        if (m_set.hasDates)
            return;
        const QString first = m_table.setting(u"from"_s);
        if (first.isEmpty())
            m_table.doubt(ImportField::Weight::Grave,
                          tr("The file numbers its days. Give the date of day 1 (--from DATE)."));
        m_set.hasDates = !first.isEmpty();
        m_dayZero = m_set.hasDates ? dayNumber(parseDate(withYear(first))) - 1 : 0;
    }

    [[nodiscard]] double countOfEvent(int row) const
    {
        const FieldCells& smoked = m_table[u"smoked"];
        const auto wasSmoked = smoked ? smoked.code<bool>(row) : true;
        if (!wasSmoked)
            smoked.refuse(row, tr("that does not say whether it was smoked."));
        return *wasSmoked ? 1 : 0;
    }

    void readRow(int row)
    {
        RowCounts found;
        for (int part = 0; part < std::max(sizeOf(m_counts.columns()), 1); ++part)
            if (const auto count = m_counts ? m_counts.number(row, part) : countOfEvent(row))
                found.push_back({m_dayZero + m_days.dayAt(row, part), *count, row});
        if (found.empty())
            return;
        if (const QDate last = dateOf(found.back().day); m_owner && m_set.hasDates && last > today())
            fail(ErrorKind::BadInput, tr("%1 is in the future.").arg(formatDate(last)));
        const QString person = m_people.text(row);
        if (m_people && person.isEmpty() && !m_owner)
            fail(ErrorKind::BadInput, tr("\"%1\" is empty.").arg(m_people.heading()));
        const auto [place, isNew] = m_placeOfPerson.try_emplace(m_owner ? QString() : folded(person), sizeOf(m_rows));
        if (isNew) {
            m_rows.emplace_back();
            m_set.people << person;
        }
        std::ranges::copy(found, std::back_inserter(m_rows[place->second]));

        const auto seconds = m_table[u"time"] ? readTimeOfDay(m_table[u"time"].text(row))
                                              : m_table[u"date"].moment(row).value_or(WrittenMoment()).seconds;
        m_hasTimes |= seconds > 0;
        m_when[row] = found.front().day + 1.0 * seconds.value_or(0) / secondsPerDay;
    }

    /// A log may number each day's cigarettes: 1, 2, 3.
    void takeRunningNumbersAsOne()
    {
        constexpr int fewestToTell = 3;
        int highest = 0;
        for (const RowCounts& counts : m_rows) {
            for (const auto day : byDay(counts)) {
                if (!std::ranges::equal(day, indices(sizeOf(day)),
                                        [](const RowCount& one, int i) { return one.count == i + 1; }))
                    return;
                highest = std::max(highest, sizeOf(day));
            }
        }
        if (highest < fewestToTell || !m_hasTimes)
            return;
        for (RowCounts& counts : m_rows)
            for (RowCount& one : counts)
                one.count = 1;
        m_table.note(tr("\"%1\" numbers each day's cigarettes, so each row is one.").arg(m_counts.heading()));
    }

    /// It is plainly a log if it has several timed rows a day, and each is one cigarette.
    bool isLog()
    {
        const bool repeatsDays =
            std::ranges::any_of(m_rows, [](const RowCounts& counts) { return byDay(counts).size() < counts.size(); });
        if (!repeatsDays && m_counts)
            return false;
        const auto isOne = [&](const RowCount& one) { return one.count == 1 || !m_counts; };
        const auto mayHoldCounts = [&](int column) {
            return !m_counts && isNumberCell(sampleOf(m_table.cells.column(column)).value(0).toStdString());
        };
        const bool isPlain =
            repeatsDays && m_hasTimes && std::ranges::none_of(m_table.freeColumns(), mayHoldCounts) &&
            std::ranges::all_of(m_rows, [&](const RowCounts& counts) { return std::ranges::all_of(counts, isOne); });
        const QString said = m_table.setting(u"rows"_s);
        if (said.isEmpty() ? !isPlain : said != u"add")
            return false;
        m_table.note(tr("The rows of each day are added up. A day without a row has no entry."));
        return true;
    }

    /// A row that was pasted twice says nothing new, unless it may be the next cigarette.
    [[nodiscard]] bool areCopies(std::span<const RowCount> day) const
    {
        return std::ranges::all_of(day.subspan(1), [&](const RowCount& other) {
            return other.count != 1 && other.count == day[0].count && m_when[other.row] == m_when[day[0].row] &&
                   m_table[u"time"].text(other.row) == m_table[u"time"].text(day[0].row);
        });
    }

    void doubtRepeatedDays()
    {
        int days = 0, repeated = 0;
        std::span<const RowCount> example;
        for (const RowCounts& counts : m_rows) {
            for (const auto day : byDay(counts)) {
                ++days;
                if (!areCopies(day) && repeated++ == 0)
                    example = day;
            }
        }
        // A few are slips, whose rows are listed.
        if (4 * repeated > days && m_table.setting(u"rows"_s).isEmpty())
            m_table.doubt(
                ImportField::Weight::Grave,
                tr("Lines %1 and %2 give one person two counts for the same day. Say that they add up, or which "
                   "column tells people apart (--rows add | --map person=COLUMN).")
                    .arg(m_table.cells.line(example[0].row))
                    .arg(m_table.cells.line(example[1].row)));
    }

    void refuse(std::span<const RowCount> day, const QString& cause)
    {
        for (const RowCount& one : day)
            if (m_refusedRows.insert(one.row).second && m_table.isSettled())
                m_table.refuseRow(one.row, cause);
    }

    CountSeries oneForEachDay(const RowCounts& counts)
    {
        CountSeries diary;
        for (const auto day : byDay(counts)) {
            if (areCopies(day))
                diary.push_back({day[0].day, day[0].count});
            else
                refuse(day, tr("Lines %1 and %2 are for the same day.")
                                .arg(m_table.cells.line(day[0].row))
                                .arg(m_table.cells.line(day[1].row)));
        }
        return diary;
    }

    CountSeries addedUp(const RowCounts& counts)
    {
        CountSeries diary;
        for (const auto day : byDay(counts)) {
            const double sum = std::accumulate(day.begin(), day.end(), 0.0,
                                               [](double total, const RowCount& one) { return total + one.count; });
            if (sum <= maxPerDay)
                diary.push_back({day[0].day, sum});
            else
                refuse(day, tr("Its day adds up to more than %1.").arg(maxPerDay));
        }
        return diary;
    }

    void finish()
    {
        double code = 0;
        for (int person = sizeOf(m_set.diaries) - 1; person >= 0; --person) {
            const CountSeries& diary = m_set.diaries[person];
            if (diary.empty()) {
                m_set.diaries.erase(m_set.diaries.begin() + person);
                m_set.people.removeAt(person);
            } else if (diary.back().day - diary.front().day > longestDiaryDays) {
                fail(ErrorKind::BadInput, tr("The days on lines %1 and %2 are over 30 years apart.")
                                              .arg(m_table.cells.line(m_rows[person].front().row))
                                              .arg(m_table.cells.line(m_rows[person].back().row)));
            } else {
                code = std::max(code, likelyMissingCode(diary));
            }
        }
        if (m_set.diaries.empty())
            fail(ErrorKind::BadInput, tr("It holds no counts."));
        if (code > 0)
            m_table.doubt(
                ImportField::Weight::Useful,
                tr("%1 is far above the other counts, and is taken as one unless you say that it stands for a "
                   "missing value (--missing-codes %1).")
                    .arg(code));
        const CountSeries& first = m_set.diaries.front();
        m_table.preview({tr("Person"), tr("Day"), tr("Cigarettes")}, sizeOf(first), [&](int i) {
            return QStringList{m_owner ? m_owner->name : m_set.people.front(),
                               m_set.hasDates ? formatDate(dateOf(first[i].day)) : QString::number(first[i].day),
                               typedText(first[i].count)};
        });
    }

    MappedTable& m_table;
    const std::optional<DiaryOwner>& m_owner;
    const FieldCells &m_counts, &m_people;
    DiaryDays m_days;
    DiarySet m_set;
    int m_dayZero = 0;
    /// For each person, and for each row.
    std::vector<RowCounts> m_rows;
    std::vector<double> m_when;
    std::map<QString, int> m_placeOfPerson;
    std::set<int> m_refusedRows;
    bool m_hasTimes = false;
};

} // namespace

ImportKind diaryImport(DiarySet& result, const std::optional<DiaryOwner>& owner)
{
    return {.name = u"diary"_s,
            .fields = diaryFields(),
            .settings = diarySettings(),
            .read = [&result, owner](MappedTable& table) { result = DiaryReader(table, owner).read(); }};
}

} // namespace nico
