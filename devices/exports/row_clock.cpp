#include "devices/exports/row_clock.h"

#include "core/numeric/summary.h"
#include "core/table/cell_values.h"
#include "core/table/import/column_matching.h"
#include "core/table/table.h"

#include <QRegularExpression>
#include <QTimeZone>

namespace nico {
namespace {

constexpr double year2000 = 946'684'800;
const QDate spreadsheetEpoch(1899, 12, 30);

struct TimeUnit {
    Meaning name;
    double seconds;
};

std::array<TimeUnit, 4> timeUnits()
{
    // Translators: units of time, as a heading names them.
    return {{{{u"milliseconds"_s, tr("Milliseconds"), QT_TR_NOOP("ms, msec, millis, milliseconds")}, 0.001},
             {{u"seconds"_s, tr("Seconds"), QT_TR_NOOP("s, sec, secs, second, seconds")}, 1},
             {{u"minutes"_s, tr("Minutes"), QT_TR_NOOP("min, mins, minute, minutes")}, 60},
             {{u"days"_s, tr("Days, as a spreadsheet counts them"), "days"}, secondsPerDay}}};
}

bool countsSpreadsheetDays(const Summary& numbers)
{
    constexpr double serial2000 = 36'526, serial2100 = 73'050;
    return numbers.lowest > serial2000 && numbers.highest < serial2100;
}

/// By their size and their usual step; 0 if those do not show it.
double secondsPerUnitOf(const std::vector<double>& numbers, bool isDense)
{
    constexpr double mustBeMilliseconds = 1e11, slowestStep = 10, fastestStep = 0.005;
    const Summary range = summarise(numbers);
    std::vector<double> steps;
    for (size_t i = 1; i < numbers.size(); ++i)
        if (numbers[i] != numbers[i - 1])
            steps.push_back(std::abs(numbers[i] - numbers[i - 1]));
    const double step = steps.empty() ? 1 : quantile(sortedValues(steps), 0.5);
    if (range.highest > year2000 / 2)
        return range.highest > mustBeMilliseconds ? 0.001 : 1;
    if ((range.highest < 1 || countsSpreadsheetDays(range)) && (!isDense || step < fastestStep))
        return secondsPerDay;
    // Steps such as a sixtieth are those of minutes.
    const bool isWhole = std::abs(step - std::round(step)) < 0.05 * step || step == 0.5;
    return isDense && step <= slowestStep && isWhole ? 1 : 0;
}

/// As people type it beside a date: 18.30, 0905 or 9am too.
std::optional<int> readTypedTime(QString text)
{
    static const QRegularExpression noColon(uR"(^(\d\d?)[.h]?(\d\d)\b)"_s), noMinutes(uR"(^(\d\d?)( ?[aApP]))"_s);
    return readTimeOfDay(text.replace(noColon, uR"(\1:\2)"_s).replace(noMinutes, uR"(\1:00\2)"_s));
}

/// Minutes and seconds gone by, which look like hours and minutes.
bool isStopwatch(const QString& heading, const QStringList& sample)
{
    const bool hasTwoParts = std::ranges::all_of(sample, [](const QString& cell) { return cell.count(u':') == 1; });
    return hasTwoParts && (nameKey(heading).contains(u"mmss") || readTimeOfDay(sample.front()) <= 60);
}

} // namespace

std::vector<ImportSetting> clockSettings()
{
    ImportSetting unit{u"time-unit"_s, tr("Unit of time")};
    for (const TimeUnit& one : timeUnits())
        unit.choices.push_back(one.name);
    return {unit, {u"started"_s, tr("First row taken"), {}, formatMoment(now())}};
}

RowClock::RowClock(MappedTable& table, bool isDense)
    : m_dates(table[u"date"]), m_times(table[u"time"] ? table[u"time"] : m_dates), m_zones(table[u"zone"]),
      m_halves(table[u"am-pm"])
{
    const QStringList sample = sampleOf(table.cells.column(m_times.columns().front()));
    const auto isMostly = [&](const auto& passes) { return 2 * std::ranges::count_if(sample, passes) > sample.size(); };
    // A workbook's share of a day, such as 0.25, is not typed.
    const auto isTyped = [](const QString& cell) { return readTypedTime(cell) && !cell.startsWith(u"0."); };
    if (&m_times != &m_dates && m_dates && !isDense && !table.choices.settings.contains(u"time-unit"_s) &&
        isMostly(isTyped))
        m_kind = Kind::TimeOfDay;
    else if (&m_times != &m_dates && isMostly([](const QString& cell) { return isNumberCell(cell.toStdString()); }))
        m_kind = kindOfNumbers(table, sample, isDense);
    else if (isMostly([](const QString& cell) { return readTimeOfDay(cell).has_value(); }))
        m_kind = !m_dates && isDense && isStopwatch(m_times.heading(), sample) ? Kind::Stopwatch : Kind::TimeOfDay;
    // A workbook gives a time of day a date of its own, in 1899 or 1900.
    const bool hasOwnDay =
        m_kind != Kind::TimeOfDay && !sample.value(0).startsWith(u"1899") && !sample.value(0).startsWith(u"1900");
    if (hasOwnDay && &m_times != &m_dates && !(m_kind == Kind::Dated && m_dates.isChosen()))
        table.leaveOut(u"date");

    if (m_kind == Kind::Stopwatch)
        table.note(tr("The times are read as minutes and seconds."));
    const bool needsStart =
        m_kind == Kind::Elapsed || m_kind == Kind::Stopwatch || (m_kind == Kind::TimeOfDay && !m_dates);
    if (needsStart || table.choices.settings.contains(u"started"_s))
        if (const QString typed = table.setting(u"started"_s); !typed.isEmpty())
            m_started = parseMoment(withYear(typed));
    if (needsStart && !m_started.isValid())
        fail(ErrorKind::BadInput,
             tr("The times in \"%1\" do not say their day. Give the date and time of the first row "
                "(--started MOMENT).")
                 .arg(m_times.heading()));
    const auto holdsStart = [&](const std::vector<QDate>& days) { return contains(days, m_started.date()); };
    table.settleDates({holdsStart, areDaysInARow, arePastDays});
}

RowClock::Kind RowClock::kindOfNumbers(MappedTable& table, const QStringList& sample, bool isDense)
{
    std::vector<double> numbers;
    for (const QString& cell : sample)
        if (const auto number = parseNumber(cell.toStdString(), cell.contains(u',') ? ',' : '.'))
            numbers.push_back(*number);
    const QString said = table.setting(u"time-unit"_s);
    const auto units = timeUnits();
    auto unit = std::ranges::find_if(units, [&](const TimeUnit& one) {
        return said.isEmpty() ? Vocabulary(one.name.words).isMentionedIn(m_times.heading()) : one.name.key == said;
    });
    if (unit == units.end())
        unit = std::ranges::find(units, secondsPerUnitOf(numbers, isDense), &TimeUnit::seconds);
    if (unit == units.end())
        fail(ErrorKind::BadInput, tr("It is not clear what the numbers in \"%1\" count. Choose their unit (--time-unit "
                                     "milliseconds, seconds, minutes or days).")
                                      .arg(m_times.heading()));
    table.note(tr("Unit of time: %1.").arg(unit->name.label));
    m_secondsPerUnit = unit->seconds;
    const Summary range = summarise(numbers);
    if (m_secondsPerUnit == secondsPerDay && (range.highest < 1 || countsSpreadsheetDays(range)))
        return range.highest < 1 ? Kind::TimeOfDay : Kind::SpreadsheetDays;
    return range.highest * m_secondsPerUnit > year2000 / 2 ? Kind::Unix : Kind::Elapsed;
}

double RowClock::numberAt(int row) const
{
    return m_times.number(row).value_or(0) * m_secondsPerUnit;
}

int RowClock::secondOfDay(int row) const
{
    if (m_secondsPerUnit > 0)
        return static_cast<int>(std::lround(std::fmod(numberAt(row), secondsPerDay)));
    const auto second = readTypedTime(m_times.text(row) + u' ' + m_halves.text(row));
    if (!second)
        m_times.refuse(row, tr("that is not a time."));
    return *second;
}

int RowClock::stopwatchSecondAt(int row) const
{
    static const QRegularExpression pattern(uR"(^(\d{1,4}):([0-5]\d)$)"_s);
    const auto match = pattern.match(m_times.text(row));
    if (!match.hasMatch())
        m_times.refuse(row, tr("that is not a time."));
    return 60 * match.captured(1).toInt() + match.captured(2).toInt();
}

double RowClock::secondAt(int row)
{
    for (const FieldCells* field : {&m_dates, &m_times})
        if (*field && field->text(row, 0).isEmpty())
            fail(ErrorKind::BadInput, tr("\"%1\" is empty.").arg(field->heading()));
    switch (m_kind) {
    case Kind::Unix:
        return numberAt(row);
    case Kind::Elapsed:
        return sinceStart(numberAt(row));
    case Kind::Stopwatch:
        return sinceStart(stopwatchSecondAt(row));
    case Kind::SpreadsheetDays:
        return onWallClock(
            row, {spreadsheetEpoch.addDays(static_cast<int>(std::clamp(numberAt(row) / secondsPerDay, 0.0, 1e6))),
                  secondOfDay(row)});
    case Kind::TimeOfDay:
        return m_dates ? onWallClock(row, {m_dates.date(row), secondOfDay(row)}) : sinceStart(secondOfDay(row));
    case Kind::Dated:
        break;
    }
    WrittenMoment moment = m_times.moment(row).value_or(WrittenMoment());
    moment.day = m_dates ? m_dates.date(row) : moment.day;
    return onWallClock(row, moment);
}

qint64 RowClock::unixSecondAt(int row)
{
    const double second = secondAt(row);
    if (!(second >= year2000 && second <= m_latest))
        (m_dates ? m_dates : m_times)
            .refuse(row, tr("that is not between the year 2000 and now. The device's clock may have been wrong."));
    return static_cast<qint64>(second + 1e-3);
}

double RowClock::onWallClock(int row, WrittenMoment moment)
{
    const int second = moment.seconds.value_or(0);
    if (moment.offsetFromUtc)
        return m_previous = 1.0 * dayNumber(moment.day) * secondsPerDay + second - *moment.offsetFromUtc;
    const QTimeZone zone = m_zones ? QTimeZone(m_zones.text(row).toUtf8()) : QTimeZone();
    const QDate day = moment.day.addDays(second / secondsPerDay);
    const QTime time = QTime(0, 0).addSecs(second);
    QDateTime found = zone.isValid() ? QDateTime(day, time, zone) : QDateTime(day, time);
    // An hour that the clock shows twice is the one nearer to the row before.
    if (const double jump = static_cast<double>(found.toSecsSinceEpoch()) - m_previous; std::abs(jump) > 1800)
        if (const QDateTime other = found.addSecs(jump > 0 ? -3600 : 3600); other.time() == time)
            found = other;
    return m_previous = static_cast<double>(found.toSecsSinceEpoch());
}

double RowClock::sinceStart(double second)
{
    // A time of day that goes far back has passed midnight.
    if (m_kind == Kind::TimeOfDay && second < m_previous - secondsPerDay / 2.0)
        second += secondsPerDay * std::round((m_previous - second) / secondsPerDay);
    m_first = m_first.value_or(second);
    m_previous = second;
    return static_cast<double>(m_started.toSecsSinceEpoch()) + second - *m_first;
}

} // namespace nico
