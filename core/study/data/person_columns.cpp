#include "core/study/data/person_columns.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/study/data/leak_checks.h"

#include <QRegularExpression>

#include <unordered_map>

namespace nico {
namespace {

/// So many repeats that what holds for nearly all of them is no chance.
constexpr int tooManyForChance = 30;
constexpr double strayShare = 0.05;

bool hasName(const QString& columnName, const QString& pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(nameKey(columnName)).hasMatch();
}

/// Of two different rows.
double chanceOfSharing(const Column& column)
{
    const double rows = sizeOf(column.values);
    return (rows * chanceOfEqual(column.values) - 1) / (rows - 1);
}

bool isTimeColumn(const Column& column)
{
    return column.type == ColumnType::Date ||
           hasName(
               column.name,
               u"(study|followup|fu)?(day|week|month|year|visit|wave|time|timepoint|occasion|round|session|second)s?"
               "(no|nr|number)?"_s);
}

/// A column that may name people, with the rows of each of its values.
class PersonCandidate {
public:
    explicit PersonCandidate(const Column& column) : m_column(column)
    {
        std::unordered_map<double, int> positions;
        for (int row = 0; row < sizeOf(column.values); ++row) {
            if (std::isnan(column.values[row]))
                continue;
            const auto [entry, isNew] = positions.try_emplace(column.values[row], sizeOf(m_people));
            if (isNew)
                m_people.emplace_back();
            else
                ++m_repeats;
            m_people[entry->second].push_back(row);
        }
        std::ranges::sort(m_people, {}, [&](const auto& rows) { return column.values[rows.front()]; });
    }

    [[nodiscard]] int people() const { return sizeOf(m_people); }
    [[nodiscard]] int repeats() const { return m_repeats; }

    /// Whether `other` stays as it is within each person, where chance would often change it.
    [[nodiscard]] bool keeps(const Column& other, double chanceOfEqual) const
    {
        const double expected = m_repeats * (1 - chanceOfEqual);
        int changes = 0;
        for (const auto& rows : m_people)
            for (const int row : rows)
                if (differ(other, row, rows.front()) && ++changes >= strayShare * expected)
                    return false;
        return expected >= tooManyForChance / 2.0;
    }

    /// Whether `other` goes to and fro along this column, as it would not if it were a band of it or computed from it.
    [[nodiscard]] bool isUnrelatedTo(const Column& other) const
    {
        int turns = 0;
        double direction = 0;
        for (int person = 1; person < people(); ++person) {
            const double step = other.values[m_people[person].front()] - other.values[m_people[person - 1].front()];
            if (step * direction < 0)
                ++turns;
            if (std::abs(step) > 0)
                direction = step;
        }
        return turns >= std::max(people() / 8, 4);
    }

    /// The pairs of a person's rows that share a value of `other`, or both lack it. It stops beyond `enough`.
    [[nodiscard]] double pairsSharing(const Column& other, double enough) const
    {
        double pairs = 0;
        for (auto rows = m_people.begin(); rows != m_people.end() && pairs <= enough; ++rows) {
            const auto sorted = sortedValues(pick(other.values, *rows));
            const double missing = sizeOf(*rows) - sizeOf(sorted);
            pairs += missing * (missing - 1) / 2;
            for (int i = 1, run = 0; i < sizeOf(sorted); ++i) {
                run = sorted[i] == sorted[i - 1] ? run + 1 : 0;
                pairs += run;
            }
        }
        return pairs;
    }

    /// Whether nobody has a value of `other` twice, where chance would make that common.
    [[nodiscard]] bool isSeenOnceAtEach(const Column& other, double chanceOfEqual) const
    {
        double expected = 0;
        for (const auto& rows : m_people)
            expected += chanceOfEqual * sizeOf(rows) * (sizeOf(rows) - 1) / 2;
        return expected >= tooManyForChance / 2.0 &&
               pairsSharing(other, strayShare * expected) <= strayShare * expected;
    }

    /// The share of `other`'s variance that lies between people, less what chance gives.
    [[nodiscard]] double explains(const Column& other) const
    {
        double squares = 0, freedom = 0;
        for (const auto& rows : m_people) {
            if (const Summary own = summarise(pick(other.values, rows)); own.count > 1) {
                squares += own.sd * own.sd * (own.count - 1);
                freedom += own.count - 1;
            }
        }
        return std::fmax(1 - squares / freedom / std::pow(summarise(other.values).sd, 2), 0);
    }

private:
    static bool differ(const Column& column, int first, int second)
    {
        return std::abs(column.values[first] - column.values[second]) > 0;
    }

    const Column& m_column;
    std::vector<std::vector<int>> m_people;
    int m_repeats = 0;
};

bool couldNamePeople(const Column& column)
{
    const auto isWhole = [](double value) { return value == std::floor(value); };
    return !isTimeColumn(column) && std::ranges::all_of(column.values, isWhole);
}

/// Each site counts its people from 1, and no site has one twice.
bool isNumberedBySite(const Column& ids, const Table& table)
{
    return std::ranges::any_of(table.columns, [&](const Column& other) {
        return hasName(other.name, u"(study)?(site|cent(re|er)|clinic|hospital|practice)(id|no|name)?"_s) &&
               PersonCandidate(ids).pairsSharing(other, 0) == 0;
    });
}

QString impliedPersonColumn(const Table& table, const Column* outcome)
{
    constexpr int fewestPeople = 8, manyPeople = 20;
    std::vector<double> chances(table.columns.size());
    std::ranges::transform(table.columns, chances.begin(), chanceOfSharing);
    std::pair<double, QString> best{-1, {}};
    for (const Column& column : table.columns) {
        if (&column == outcome || !couldNamePeople(column) ||
            (isPersonName(column.name) && isNumberedBySite(column, table)))
            continue;
        const PersonCandidate candidate(column);
        if (candidate.people() < fewestPeople || candidate.repeats() < tooManyForChance)
            continue;
        const bool looksLikeId = column.hasLabels() || isIdName(column.name);
        int kept = 0;
        bool namesPeople = false;
        for (int c = 0; c < sizeOf(chances) && !namesPeople; ++c) {
            const Column& other = table.columns[c];
            if (&other == &column || other.derivedFrom.contains(column.name) || column.derivedFrom.contains(other.name))
                continue;
            if (candidate.people() > manyPeople && candidate.keeps(other, chances[c])) {
                const bool isUnrelated = candidate.isUnrelatedTo(other);
                kept += isUnrelated && other.missingCount() < table.rows() / 2;
                namesPeople = kept >= 3 || (&other == outcome && (looksLikeId || isUnrelated));
            } else {
                namesPeople = candidate.isSeenOnceAtEach(other, chances[c]);
            }
        }
        if (!namesPeople)
            continue;
        // Times and people both pass the last test. People differ more from each other.
        double likeness = looksLikeId ? sizeOf(chances) : 0;
        for (const Column& other : table.columns)
            likeness += candidate.explains(other);
        if (likeness > best.first)
            best = {likeness, column.name};
    }
    return best.second;
}

} // namespace

bool isPersonName(const QString& columnName)
{
    return hasName(columnName, u"(patient|person|subject|participant|respondent)(id|no|nr|number|code)?|"
                               "(record|case|study|p|subj|user)?id|seqn|mrn"_s);
}

bool isIdName(const QString& columnName)
{
    static const QRegularExpression endsInId(uR"([\W_][iI][dD]$|[a-z]I[dD]$|^[iI][dD][\W_])"_s);
    return isPersonName(columnName) || endsInId.match(columnName).hasMatch() ||
           hasName(columnName, u"session(id)?|index|row"_s);
}

QString repeatedPersonColumn(const Table& table, const Column* outcome)
{
    for (const Column& column : table.columns)
        if (isPersonName(column.name) && PersonCandidate(column).repeats() > 0 && !isNumberedBySite(column, table))
            return column.name;
    return impliedPersonColumn(table, outcome);
}

QString sessionColumn(const Table& table)
{
    const Column* column = table.find(u"session"_s) ? table.find(u"session"_s) : table.find(u"session_id"_s);
    return column ? column->name : QString();
}

QString visitColumn(const Table& table, const Column& people)
{
    const PersonCandidate candidate(people);
    for (const bool byName : {true, false})
        for (const Column& column : table.columns)
            if (byName ? isTimeColumn(column) && candidate.pairsSharing(column, 0) == 0
                       : candidate.isSeenOnceAtEach(column, chanceOfSharing(column)))
                return column.name;
    return {};
}

} // namespace nico
