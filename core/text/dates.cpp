#include "core/text/dates.h"

#include "core/text/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <atomic>

namespace nico {
namespace {

std::atomic<qint64> clockShiftSeconds = 0;
thread_local std::optional<qint64> pretendedSecond;

int monthNamed(const QString& name)
{
    for (const QLocale& locale : {QLocale::c(), QLocale()})
        for (int month = 1; month <= 12; ++month)
            if (name.size() >= 3 && folded(locale.monthName(month)).startsWith(folded(name)))
                return month;
    return 0;
}

} // namespace

std::optional<DateReadings> readDate(const QString& text)
{
    static const QRegularExpression pattern(
        uR"(^(\d{1,4}|\p{L}+)([-/., ]+)(\d{1,2}|\p{L}+)[-/., ]+(\d{1,4})\.?)"
        uR"((?:[T ,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)? ?([AP]M)?(?:Z|[+-]\d\d:?\d\d)?)?$)"_s,
        QRegularExpression::CaseInsensitiveOption);
    // Korean writes year, month and day with a word after each; Spanish puts "de" between them.
    static const QRegularExpression unitWords(u"[년월]| de "_s);
    const auto match = pattern.match(text.trimmed().replace(unitWords, u" "_s).remove(u'일'));
    if (!match.hasMatch())
        return std::nullopt;
    const QString first = match.captured(1), second = match.captured(3), third = match.captured(4);
    const auto monthOf = [](const QString& part) { return part[0].isDigit() ? part.toInt() : monthNamed(part); };

    DateReadings readings;
    if (first.size() == 4 && first[0].isDigit()) {
        readings.dayFirst = readings.monthFirst = QDate(first.toInt(), monthOf(second), third.toInt());
    } else if (third.size() == 4) {
        readings.dayFirst = QDate(third.toInt(), monthOf(second), first.toInt());
        readings.monthFirst = QDate(third.toInt(), monthOf(first), second.toInt());
        // Dots are written day first wherever they are in common use.
        if (second[0].isLetter() ||
            (first[0].isDigit() && match.captured(2).contains(u'.') && readings.dayFirst.isValid()))
            readings.monthFirst = readings.dayFirst;
        else if (first[0].isLetter())
            readings.dayFirst = readings.monthFirst;
    }
    if (!readings.dayFirst.isValid() && !readings.monthFirst.isValid())
        return std::nullopt;
    int hour = match.captured(5).toInt();
    if (hour > 24 || match.captured(6).toInt() > 59)
        return std::nullopt;
    if (match.hasCaptured(8))
        hour = hour % 12 + (match.captured(8).toUpper() == u"PM" ? 12 : 0);
    readings.seconds = hour * 3600 + match.captured(6).toInt() * 60 + match.captured(7).toInt();
    return readings;
}

QDate parseDate(const QString& text)
{
    const auto readings = readDate(text);
    if (!readings)
        fail(ErrorKind::BadInput, tr("\"%1\" is not a date. Write it like 1980-03-25 or 25 Mar 1980.").arg(text));
    if (readings->dayFirst.isValid() && readings->monthFirst.isValid() && readings->dayFirst != readings->monthFirst)
        fail(ErrorKind::BadInput, tr("\"%1\" could be %2 or %3. Write it in one of those ways.")
                                      .arg(text, formatDate(readings->dayFirst), formatDate(readings->monthFirst)));
    return readings->dayFirst.isValid() ? readings->dayFirst : readings->monthFirst;
}

QDateTime parseMoment(const QString& text)
{
    const QDate date = parseDate(text);
    if (!text.contains(u':'))
        fail(ErrorKind::BadInput, tr("\"%1\" has no time. Write it like 2024-01-31 09:30.").arg(text));
    return {date, QTime(0, 0).addSecs(readDate(text).value_or(DateReadings{}).seconds)};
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

QDateTime now()
{
    const QDateTime local =
        QDateTime::fromSecsSinceEpoch(pretendedSecond.value_or(QDateTime::currentSecsSinceEpoch() + clockShiftSeconds));
    return local.toOffsetFromUtc(local.offsetFromUtc());
}

QDate today()
{
    return now().date();
}

PretendedTime::PretendedTime(const QDateTime& moment)
    : m_before(std::exchange(pretendedSecond, moment.toSecsSinceEpoch()))
{
}

PretendedTime::~PretendedTime()
{
    pretendedSecond = m_before;
}

void setClock(const QDateTime& pretended)
{
    clockShiftSeconds = pretended.isValid() ? pretended.toSecsSinceEpoch() - QDateTime::currentSecsSinceEpoch() : 0;
}

} // namespace nico
