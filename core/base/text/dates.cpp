#include "core/base/text/dates.h"

#include "core/base/text/text.h"

#include <QLocale>
#include <QRegularExpression>
#include <QTimeZone>

#include <atomic>

namespace nico {
namespace {

std::atomic<qint64> clockShiftSeconds = 0;
thread_local std::optional<qint64> fakeSecond;

} // namespace

QString labelOf(DateOrder order)
{
    return PerValue<DateOrder, QString>{
        {tr("Day, month, year"), tr("Month, day, year"), tr("Year, month, day")}}[order];
}

QDate parseDate(const QString& text)
{
    static const QRegularExpression compact(uR"(^\s*((?:19|20)\d\d)(\d\d)(\d\d)\s*$)"_s);
    const auto readings = readDate(QString(text).replace(compact, uR"(\1-\2-\3)"_s));
    if (!readings)
        fail(ErrorKind::BadInput, tr("\"%1\" is not a date. Write it like 1980-03-25 or 25 Mar 1980.").arg(text));
    const QDate date = readings->dayFirst.isValid() ? readings->dayFirst : readings->monthFirst;
    for (const QDate other : {readings->hasDots ? date : readings->monthFirst, readings->yearFirst})
        if (other.isValid() && other != date)
            fail(ErrorKind::BadInput, tr("\"%1\" could be %2 or %3. Write it in one of those ways.")
                                          .arg(text, formatDate(date), formatDate(other)));
    return date;
}

QDateTime parseMoment(const QString& text)
{
    const QDate date = parseDate(text);
    if (!text.contains(u':'))
        fail(ErrorKind::BadInput, tr("\"%1\" has no time. Write it like 2024-01-31 09:30.").arg(text));
    const DateReadings readings = readDate(text).value_or(DateReadings{});
    const QDateTime onClock = date.startOfDay(QTimeZone::utc()).addSecs(readings.seconds.value_or(0));
    return readings.offsetFromUtc ? onClock.addSecs(-*readings.offsetFromUtc).toLocalTime()
                                  : QDateTime(onClock.date(), onClock.time());
}

QString formatDate(QDate date, DateStyle style)
{
    // Translators: these are Qt's date patterns. Keep the month in letters, or the year first.
    const std::array patterns{QT_TR_NOOP("d MMM yyyy"), QT_TR_NOOP("d MMM"), QT_TR_NOOP("ddd d MMM"),
                              QT_TR_NOOP("ddd d"), QT_TR_NOOP("dddd d MMMM yyyy")};
    return userLocale().toString(date, tr(patterns.at(static_cast<size_t>(style))));
}

QString formatMoment(const QDateTime& moment)
{
    return moment.isValid() ? formatDate(moment.date()) + moment.time().toString(u", HH:mm") : QString();
}

int dayNumber(QDate date)
{
    return static_cast<int>(dateOf(0).daysTo(date));
}

QDate dateOf(int day)
{
    return QDate(1970, 1, 1).addDays(day);
}

QString isoDay(int day)
{
    return dateOf(day).toString(Qt::ISODate);
}

QDateTime now()
{
    const QDateTime local =
        QDateTime::fromSecsSinceEpoch(fakeSecond.value_or(QDateTime::currentSecsSinceEpoch() + clockShiftSeconds));
    return local.toOffsetFromUtc(local.offsetFromUtc());
}

QDate today()
{
    return now().date();
}

ScopedFakeTime::ScopedFakeTime(const QDateTime& moment) : m_before(std::exchange(fakeSecond, moment.toSecsSinceEpoch()))
{
}

ScopedFakeTime::~ScopedFakeTime()
{
    fakeSecond = m_before;
}

void setClock(const QDateTime& fakeNow)
{
    clockShiftSeconds = fakeNow.isValid() ? fakeNow.toSecsSinceEpoch() - QDateTime::currentSecsSinceEpoch() : 0;
}

QString withYear(const QString& typed, Tense tense)
{
    static const QRegularExpression time(uR"([ ,]+\d\d?:\d\d.*$)"_s);
    const QString day = QString(typed).remove(time);
    for (const int year : {today().year(), today().year() + 1, today().year() - 1}) {
        const QString whole = u"%1 %2"_s.arg(day).arg(year);
        const auto read = readDate(whole);
        const qint64 daysAhead =
            read ? today().daysTo(read->dayFirst.isValid() ? read->dayFirst : read->monthFirst) : 0;
        if (read && (tense == Tense::Past ? daysAhead <= 0 : std::abs(daysAhead) <= 183))
            return whole + typed.mid(day.size());
    }
    return typed;
}

} // namespace nico
