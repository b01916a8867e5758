#include "core/study/diaries/diary_days.h"

#include "core/study/diaries/diary_fields.h"

#include "core/numeric/forecast/series.h"
#include <set>

namespace nico {
namespace {

[[noreturn]] void refuseAsEmpty(const FieldCells& field)
{
    fail(ErrorKind::BadInput, tr("\"%1\" is empty.").arg(field.heading()));
}

} // namespace

DiaryDays::DiaryDays(MappedTable& table)
    : m_table(table), m_date(table[u"date"]), m_day(table[u"day"]), m_month(table[u"month"]), m_year(table[u"year"])
{
    // Several columns of counts are days, or else parts of one.
    if (const FieldCells& counts = table[u"cigarettes"];
        counts.columns().size() > 1 && (DayHeading::of(counts.heading()) || table.setting(u"rows"_s) != u"add"))
        readHeadings();
    const bool usesDate =
        isWide() ? m_columnsAreWeekdays : !m_day || (m_date && (m_date.isChosen() || !m_day.isChosen()));
    if (!usesDate)
        table.leaveOut(u"date");
    else
        table.require(u"date");
    if (usesDate || isWide())
        table.leaveOut(u"day");
    if (m_day && m_month && !m_year && !m_day.isChosen())
        table.doubt(ImportField::Weight::Grave,
                    tr("The file has a day and a month, but no year. Add one, or say that \"%1\" "
                       "counts the diary's days (--map day=%2).")
                        .arg(m_day.heading(), asArgument(m_day.heading())));
    if (!m_day || !m_month || !m_year) {
        table.leaveOut(u"month");
        table.leaveOut(u"year");
    }
    if (m_day && !m_month) {
        m_areDates = false;
        doubtDaysThatStartAgain();
    }
    table.settleDates({areDaysInARow, arePastDays});
}

void DiaryDays::readHeadings()
{
    const FieldCells& counts = m_table[u"cigarettes"];
    QStringList headings;
    std::set<DayHeading::Kind> kinds;
    for (int part = 0; part < sizeOf(counts.columns()); ++part) {
        const auto day = DayHeading::of(headings.emplace_back(counts.heading(part)));
        if (!day)
            fail(ErrorKind::BadInput, tr("Several columns may hold the counts, and \"%1\" names no day. Say which one "
                                         "does, or that they add up (--map cigarettes=COLUMN | --rows add).")
                                          .arg(headings.back()));
        kinds.insert(day->kind);
        m_dayOfColumn.push_back(day->number);
    }
    if (kinds.size() > 1)
        fail(ErrorKind::BadInput, tr("The columns of counts name their days in different ways."));
    m_columnsAreWeekdays = kinds.contains(DayHeading::Kind::Weekday);
    m_areDates = !kinds.contains(DayHeading::Kind::Number);
    if (kinds.contains(DayHeading::Kind::Date))
        readDatedHeadings(headings);
    m_table.note(tr("Each of these columns is one day: %1 to %2.").arg(headings.front(), headings.back()));
}

void DiaryDays::readDatedHeadings(const QStringList& headings)
{
    std::vector<std::string> texts;
    for (const QString& heading : headings)
        texts.push_back(heading.toStdString());
    const DateColumn dates(headings.front(), DistinctCells(texts), DateColumn::Numbers::AreNoDates);
    const auto order = dates.settledOrder(m_table.choices.reading.dateOrder, {}, {areDaysInARow, arePastDays});
    if (!order)
        fail(ErrorKind::BadInput, dates.describeDoubt([&](int) { return m_table.cells.headerLine; }));
    for (int part = 0; part < headings.size(); ++part) {
        const QDate day = dates.at(part) ? dates.at(part)->in(*order) : QDate();
        if (!day.isValid())
            fail(ErrorKind::BadInput,
                 tr("\"%1\" is not a date. Write it like 1980-03-25 or 25 Mar 1980.").arg(headings[part]));
        m_dayOfColumn[part] = dayNumber(day);
    }
}

// A weekday or a day of the month counts up, and then falls back to its first.
void DiaryDays::doubtDaysThatStartAgain()
{
    constexpr int longestMonth = 31;
    const FieldCells& person = m_table[u"person"];
    int stepsUp = 0, stepsDown = 0, firstFall = 0;
    for (int row = 1; row < m_table.rows() && !m_day.isChosen(); ++row) {
        const int before = m_day.text(row - 1).toInt(), day = m_day.text(row).toInt();
        if (day > longestMonth)
            return;
        if (person.text(row) != person.text(row - 1))
            continue;
        stepsUp += day == before + 1;
        stepsDown += day < before;
        if (firstFall == 0 && day < before - 1 && (before >= 28 || before == 7 || before == 6))
            firstFall = row;
    }
    if (firstFall > 0 && stepsUp > 2 * stepsDown)
        m_table.doubt(
            ImportField::Weight::Grave,
            tr("\"%1\" starts again on line %2, as a weekday or a day of the month would. Add a column of dates "
               "or of people, or say that it counts the diary's days (--map day=%3).")
                .arg(m_day.heading(), QString::number(m_table.cells.line(firstFall)), asArgument(m_day.heading())));
}

int DiaryDays::wholeNumber(const FieldCells& field, int row)
{
    const auto number = field.number(row);
    if (!number)
        refuseAsEmpty(field);
    if (*number != std::floor(*number))
        field.refuse(row, tr("that is not a whole number."));
    return static_cast<int>(*number);
}

int DiaryDays::dayAt(int row, int part) const
{
    if (isWide() && !m_columnsAreWeekdays)
        return m_dayOfColumn[part];
    if (!m_areDates)
        return wholeNumber(m_day, row);
    // A log may give the date on a day's first row alone.
    int dated = row;
    while (m_date && dated > std::max(row - static_cast<int>(maxPerDay), 0) && m_date.text(dated).isEmpty() &&
           !m_table[u"time"].text(dated).isEmpty())
        --dated;
    const QDate date = m_date ? m_date.date(dated)
                              : QDate(wholeNumber(m_year, row), wholeNumber(m_month, row), wholeNumber(m_day, row));
    if (!date.isValid())
        m_date ? refuseAsEmpty(m_date) : m_day.refuse(row, tr("that month has no such day."));
    return dayNumber(date) + (isWide() ? (m_dayOfColumn[part] - date.dayOfWeek() + 7) % 7 : 0);
}

} // namespace nico
