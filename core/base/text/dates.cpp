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

int monthNamed(const QString& name)
{
    const QString start = folded(name);
    for (const QLocale& locale : {QLocale::c(), QLocale()})
        for (int month = 1; month <= 12; ++month)
            if (name.size() >= 3 && folded(locale.monthName(month)).startsWith(start))
                return month;
    return 0;
}

int wholeYear(const QString& digits)
{
    if (digits.size() != 2)
        return digits.toInt();
    const int latest = today().year() + 1;
    return latest - (latest - digits.toInt()) % 100;
}

DateReadings readDay(const QString& first, const QString& mark, const QString& second, const QString& third)
{
    const auto monthOf = [](const QString& part) { return part[0].isDigit() ? part.toInt() : monthNamed(part); };
    const int month = monthOf(second);
    if (first.size() == 4 && first[0].isDigit()) {
        const QDate date(first.toInt(), month, third.toInt());
        return {date, date};
    }
    const bool isInDigits = first[0].isDigit() && second[0].isDigit();
    // With spaces alone between them, three small numbers are more likely a list.
    const bool hasShortYear = third.size() == 2 && (!isInDigits || !u", "_s.contains(mark[0]));
    if (third.size() != 4 && !hasShortYear)
        return {};
    const int year = wholeYear(third);
    DateReadings readings{.dayFirst = QDate(year, month, first.toInt()),
                          .monthFirst = QDate(year, monthOf(first), second.toInt()),
                          .hasShortYear = hasShortYear};
    // Dots are written day first wherever they are in common use.
    if (second[0].isLetter() || (isInDigits && mark.contains(u'.') && readings.dayFirst.isValid()))
        readings.monthFirst = readings.dayFirst;
    else if (first[0].isLetter())
        readings.dayFirst = readings.monthFirst;
    if (hasShortYear && isInDigits && first.size() == 2 && first != third)
        if (const QDate date(2000 + first.toInt(), month, third.toInt()); date <= today())
            readings.yearFirst = date;
    return readings;
}

} // namespace

std::optional<DateReadings> readDate(const QString& text)
{
    constexpr int longestDate = 80;
    static const QRegularExpression pattern(
        uR"(^(\d{1,4}|\p{L}+)([-/., ]+|(?<=\d)(?=\p{L}))(\d{1,2}|\p{L}+)(?:[-/., ]+|(?<=\p{L}))(\d{1,4})\.?)"
        uR"((?:[T ,:]+(\d{1,2}):([0-5]\d)(?::([0-5]\d)(?:[.,]\d+)?)? ?([AP]M)? ?(Z|UTC|([+-])([01]\d):?([0-5]\d)?)?)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    // Korean writes year, month and day with a word after each; Spanish puts "de" between them.
    static const QRegularExpression extraWords(
        uR"([년월]| de |(?<=\d)(st|nd|rd|th)\b( of)?|^(mon|tues?|wed(nes)?|thu(rs)?|fri|sat(ur)?|sun)(day)?,? )"_s,
        QRegularExpression::CaseInsensitiveOption);
    if (text.size() > longestDate)
        return std::nullopt;
    const auto match = pattern.match(text.normalized(QString::NormalizationForm_KC)
                                         .simplified()
                                         .replace(extraWords, u" "_s)
                                         .remove(u'일')
                                         .trimmed());
    if (!match.hasMatch())
        return std::nullopt;
    DateReadings readings = readDay(match.captured(1), match.captured(2), match.captured(3), match.captured(4));
    if (!readings.dayFirst.isValid() && !readings.monthFirst.isValid())
        return std::nullopt;
    const auto number = [&](int group) { return match.capturedView(group).toInt(); };
    int hour = number(5);
    if (match.hasCaptured(8) && hour <= 12)
        hour = hour % 12 + (match.captured(8).toUpper() == u"PM" ? 12 : 0);
    readings.seconds = hour * 3600 + number(6) * 60 + number(7);
    if (match.hasCaptured(9))
        readings.offsetFromUtc = (match.capturedView(10) == u"-" ? -1 : 1) * (number(11) * 3600 + number(12) * 60);
    return readings.seconds <= 24 * 3600 ? std::optional(readings) : std::nullopt;
}

QDate parseDate(const QString& text)
{
    static const QRegularExpression compact(uR"(^\s*((?:19|20)\d\d)(\d\d)(\d\d)\s*$)"_s);
    const auto readings = readDate(QString(text).replace(compact, uR"(\1-\2-\3)"_s));
    if (!readings)
        fail(ErrorKind::BadInput, tr("\"%1\" is not a date. Write it like 1980-03-25 or 25 Mar 1980.").arg(text));
    const QDate date = readings->dayFirst.isValid() ? readings->dayFirst : readings->monthFirst;
    for (const QDate other : {readings->monthFirst, readings->yearFirst})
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
    const QDateTime onClock = date.startOfDay(QTimeZone::utc()).addSecs(readings.seconds);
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

QString withYear(const QString& typed)
{
    static const QRegularExpression time(uR"([ ,]+\d\d?:\d\d.*$)"_s);
    const QString day = QString(typed).remove(time);
    for (const int year : {today().year(), today().year() + 1, today().year() - 1}) {
        const QString whole = u"%1 %2"_s.arg(day).arg(year);
        const auto read = readDate(whole);
        if (read && std::abs(today().daysTo(read->dayFirst.isValid() ? read->dayFirst : read->monthFirst)) <= 183)
            return whole + typed.mid(day.size());
    }
    return typed;
}

} // namespace nico
