#include "core/table/import/people.h"

#include "core/base/text/month_names.h"
#include "core/table/cell_values.h"
#include "core/table/person_headings.h"

namespace nico {
namespace {

constexpr int fewPeople = 8;

/// A name, an ID, or a monitor's number for its user. Measures and dates are none.
bool couldNameSomeone(std::string_view cell)
{
    constexpr int mostUsers = 20, shortestId = 4, mostWords = 4;
    const QString text = toQt(cell);
    if (isNumberCell(cell))
        return cell.find_first_not_of("0123456789") == cell.npos &&
               (text.toInt() <= mostUsers || text.size() >= shortestId);
    return !isMissingCell(cell) && text.count(u' ') < mostWords && !parseYesNo(text) && weekdayNamed(text) == 0 &&
           !looksLikeDate(text) && !readTimeOfDay(text);
}

/// Often, for a device may now and then log one second twice.
bool splitsTimes(const DistinctCells& values, const std::vector<double>& when)
{
    std::map<double, int> firstAt;
    const auto splits = indicesWhere(sizeOf(when), [&](int row) {
        return !std::isnan(when[row]) &&
               firstAt.try_emplace(when[row], values.indexOfRow[row]).first->second != values.indexOfRow[row];
    });
    return 10 * splits.size() >= when.size();
}

bool mayTellPeopleApart(const ColumnCells& column, const std::vector<double>& when, Turns turns)
{
    if (column.size() < 2 || !couldNameSomeone(column[0]))
        return false;
    const DistinctCells values(column);
    const int kinds = sizeOf(values.texts);
    const bool isNumbers = std::ranges::all_of(values.texts, isNumberCell), repeats = 2 * kinds <= column.size();
    const bool countsRows = isNumbers && kinds == column.size() && kinds > 2;
    if (kinds < 2 || countsRows || (!repeats && kinds > fewPeople) ||
        !std::ranges::all_of(values.texts, couldNameSomeone))
        return false;
    const bool mayTakeTurns =
        kinds <= fewPeople && turns >= (isNumbers ? Turns::UnderNamesOrNumbers : Turns::UnderNames);
    return mayTakeTurns || std::ranges::is_sorted(values.indexOfRow) || splitsTimes(values, when);
}

QStringList sortedWordsIn(const QString& name)
{
    QStringList words = wordsIn(name);
    words.sort();
    return words;
}

} // namespace

ImportField personField()
{
    return {.key = u"person"_s,
            .label = tr("Person"),
            .headings = {personWords},
            .traits = ImportField::HasNoMissingCodes,
            .allowsHeading = [](const QString& heading) { return personHeadings().covers(heading); }};
}

ImportSetting personSetting()
{
    return {u"person"_s, tr("Whose rows")};
}

void doubtHiddenPeople(MappedTable& table, const std::vector<double>& when, Turns turns)
{
    // Translators: headings of columns that never tell people apart, so that nobody is asked about them.
    static const Vocabulary harmless(
        QT_TR_NOOP("note, notes, comment, comments, week, weekday, month, year, day, mood, craving, "
                   "trigger, symptoms, arm, position, motion, movement, signal, status, simulated; #, body"));
    if (table[u"person"] || table[u"person"].isChosen())
        return;
    for (const int column : table.freeColumns())
        if (const QString& name = table.cells.names[column];
            !harmless.covers(name) && mayTellPeopleApart(table.cells.column(column), when, turns))
            table.doubt(ImportField::Weight::Grave,
                        tr("Column \"%1\" may tell people apart. Say whether it does (--map person=%2 | --ignore %2).")
                            .arg(name, asArgument(name)),
                        name);
}

void keepOnePerson(MappedTable& table, const QStringList& knownAs)
{
    const FieldCells& column = table[u"person"];
    if (!column)
        return;
    constexpr int mostOffered = 200;
    std::map<QString, std::vector<int>> rowsOf;
    QStringList people;
    for (int row = 0; row < table.rows(); ++row) {
        auto& rows = rowsOf[folded(column.text(row))];
        if (rows.empty() && !column.text(row).isEmpty())
            people << column.text(row);
        rows.push_back(row);
    }
    const QString picked = table.setting(u"person"_s, people.mid(0, mostOffered));
    if (picked.isEmpty() && people.size() <= (knownAs.isEmpty() ? 1 : 0))
        return;
    QStringList matches = people;
    matches.removeIf([&](const QString& person) {
        const auto isTheirs = [&](const QString& name) { return sortedWordsIn(name) == sortedWordsIn(person); };
        return picked.isEmpty() ? std::ranges::none_of(knownAs, isTheirs) : folded(person) != folded(picked);
    });
    if (matches.size() != 1) {
        table.keepOnly({});
        return table.doubt(
            ImportField::Weight::Grave,
            tr("Column \"%1\" does not plainly name this patient, but: %2. Say whose rows to take (--person VALUE).")
                .arg(column.heading(), people.mid(0, fewPeople).join(u", ")));
    }
    for (const int row : rowsOf[QString()])
        table.refuseLine(table.cells.line(row), tr("\"%1\" is empty.").arg(column.heading()));
    table.keepOnly(rowsOf[folded(matches.front())]);
    table.note(tr("Only the rows of \"%1\" are taken.").arg(matches.front()));
}

} // namespace nico
