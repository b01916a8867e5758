#pragma once

#include "core/base/names.h"

#include <QDateTime>
#include <QHash>

#include <optional>

namespace nico {

enum class DateOrder { DayFirst, MonthFirst, YearFirst };
template <>
inline constexpr auto namesOf<DateOrder> = nameList("dmy", "mdy", "ymd");
QString labelOf(DateOrder order);

/// The ways to read a date such as 03/04/24. They are equal when the spelling leaves no doubt, and one that is no real
/// date is invalid.
struct DateReadings {
    QDate dayFirst;
    QDate monthFirst;
    QDate yearFirst;
    /// Dots are written day first wherever they are in common use.
    bool hasDots = false;
    /// Its year has two digits, and is taken to be next year at the latest.
    bool hasShortYear = false;
    /// Since midnight, if it has a time.
    std::optional<int> seconds;
    /// In seconds, if the time names it.
    std::optional<int> offsetFromUtc;

    [[nodiscard]] QDate in(DateOrder order) const
    {
        return PerValue<DateOrder, QDate>{{dayFirst, monthFirst, yearFirst}}[order];
    }
};

/// Months from 1 to 12, by the words that stand for them.
using MonthNames = QHash<QString, int>;

/// Takes 2024-01-31, 2024/1/31, 31.1.2024, 31/1/2024, 1/31/24, 31 Jan 2024, 31JAN2024 and Wed, Jan 31st, 2024, with a
/// time before or after. Without `months`, their names are those of the program's languages.
std::optional<DateReadings> readDate(const QString& text, const MonthNames* months = nullptr);
/// Such as "7 Dec" or "28/12": the latest such day up to today.
std::optional<DateReadings> readDateWithoutYear(const QString& text);
/// What stands for the month in such a date, if it is a word.
QString monthWordIn(const QString& text);
/// Seconds since midnight, of a time such as 16:46 or 4:46:58 PM.
std::optional<int> readTimeOfDay(const QString& text);

/// One typed date, which may also be written 20240131. Throws if it is none, or could be read in two ways.
QDate parseDate(const QString& text);

/// The same with a time after it, on the local clock unless it names its offset from UTC.
QDateTime parseMoment(const QString& text);

enum class Tense { Any, Past };

/// Gives a date such as "16 Jan" or "16 Jan 09:30" the year that brings it nearest to today, or that makes it the
/// last such day. Other text stays.
QString withYear(const QString& typed, Tense tense = Tense::Any);

enum class DateStyle { Whole, NoYear, WeekdayNoYear, WeekdayAndDay, Long };

/// For the user, with the month in letters so that it cannot be misread.
QString formatDate(QDate date, DateStyle style = DateStyle::Whole);
QString formatMoment(const QDateTime& moment);

/// Days since 1 January 1970, as tables and forecasts count them, and back.
int dayNumber(QDate date);
QDate dateOf(int day);
QString isoDay(int day);

/// The time now, with its offset from UTC. Tests can move it.
QDateTime now();
QDate today();
void setClock(const QDateTime& fakeNow);

/// While one exists, it is that time on this thread, so that a demo can live through its past.
class ScopedFakeTime {
public:
    explicit ScopedFakeTime(const QDateTime& moment);
    ~ScopedFakeTime();
    Q_DISABLE_COPY_MOVE(ScopedFakeTime)

private:
    std::optional<qint64> m_before;
};

} // namespace nico
