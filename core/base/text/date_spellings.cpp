// The functions of dates.h that take a date or a time apart.

#include "core/base/text/dates.h"
#include "core/base/text/month_names.h"
#include "core/base/text/text.h"

#include <QRegularExpression>

namespace nico {
namespace {

constexpr int longestDate = 80;

const QString timePattern =
    uR"((?<before>오[전후] ?)?(?<hour>\d{1,2}):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d)(?:[.,]\d+)?)?)"
    uR"((?: ?(?<after>[ap])\.? ?m\b\.?)?(?: ?(?<zone>Z|UTC|(?<sign>[+-])(?<hours>[01]\d):?(?<minutes>[0-5]\d)?$))?)"_s;

struct DateParts {
    QRegularExpressionMatch day;
    QRegularExpressionMatch time;
};

QString tidied(const QString& text)
{
    return text.size() > longestDate ? QString() : text.normalized(QString::NormalizationForm_KC).simplified();
}

QString withoutWeekday(QString text)
{
    static const QRegularExpression outerWord(uR"(^([\p{L}\p{M}]+)[.,]* |[ ,(]+([\p{L}\p{M}]+)[.)]*$)"_s);
    for (const auto& word : outerWord.globalMatch(QString(text)))
        if (weekdayNamed(word.captured(1) + word.captured(2)) != 0)
            return text.remove(word.capturedStart(), word.capturedLength());
    return text;
}

DateParts partsOf(const QString& text)
{
    constexpr auto anyCase = QRegularExpression::CaseInsensitiveOption;
    static const QRegularExpression time(uR"((?:^|(?<=\d)T|[ ,:;-]+(?:at )?))"_s + timePattern + u"(?:$|[ ,-]+)"_s,
                                         anyCase);
    // Korean, Chinese and Japanese write a sign after year, month and day; Spanish puts "de" between them.
    static const QRegularExpression extraWords(
        uR"([년월일年月日]| de | г\.?$|(?<=\d)(st|nd|rd|th)\b( of)?|^(tues|thurs),? )"_s, anyCase);
    static const QRegularExpression day(
        uR"(^(\d{1,4}|[\p{L}\p{M}]+)([-/., ]+|(?<=\d)(?=\p{L}))(\d{1,2}|[\p{L}\p{M}]+)(?:[-/., ]+|(?<=\p{L}))(\d{1,4})\.?$)"_s);
    QString rest = tidied(text);
    DateParts parts{.time = time.match(rest)};
    if (parts.time.hasMatch())
        rest.replace(parts.time.capturedStart(), parts.time.capturedLength(), u' ');
    const auto dayIn = [&](const QString& words) {
        return day.match(words.trimmed().replace(extraWords, u" "_s).trimmed());
    };
    parts.day = dayIn(rest);
    // Only now, since the Spanish Tuesday is the English March.
    if (!parts.day.hasMatch())
        parts.day = dayIn(withoutWeekday(rest.trimmed()));
    return parts;
}

std::optional<int> secondsOf(const QRegularExpressionMatch& time)
{
    const auto number = [&](QStringView name) { return time.capturedView(name).toInt(); };
    const QString half = time.captured(u"before").trimmed() + time.captured(u"after").toLower();
    int hour = number(u"hour");
    if (!half.isEmpty() && hour <= 12)
        hour = hour % 12 + (half == u"p" || half == u"오후" ? 12 : 0);
    const int seconds = hour * 3600 + number(u"minute") * 60 + number(u"second");
    return time.hasMatch() && seconds <= 24 * 3600 ? std::optional(seconds) : std::nullopt;
}

int wholeYear(const QString& digits)
{
    if (digits.size() != 2)
        return digits.toInt();
    const int latest = today().year() + 1;
    return latest - (latest - digits.toInt()) % 100;
}

DateReadings readDay(const QRegularExpressionMatch& day, const MonthNames* months)
{
    const QString first = day.captured(1), mark = day.captured(2), second = day.captured(3), third = day.captured(4);
    const auto monthOf = [&](const QString& part) {
        return part[0].isDigit() ? part.toInt() : months ? months->value(part) : ownMonthNamed(part);
    };
    const auto certain = [](QDate date, bool hasShortYear) {
        return DateReadings{.dayFirst = date, .monthFirst = date, .yearFirst = date, .hasShortYear = hasShortYear};
    };
    if (first.size() == 4 && first[0].isDigit())
        return certain(QDate(first.toInt(), monthOf(second), third.toInt()), false);
    const bool isInDigits = first[0].isDigit() && second[0].isDigit();
    // With spaces alone between them, three small numbers are more likely a list.
    const bool hasShortYear = third.size() == 2 && (!isInDigits || !u", "_s.contains(mark[0]));
    if (third.size() != 4 && !hasShortYear)
        return {};
    const QDate dayFirst(wholeYear(third), monthOf(second), first.toInt()),
        monthFirst(wholeYear(third), monthOf(first), second.toInt());
    if (!isInDigits)
        return certain(first[0].isDigit() ? dayFirst : monthFirst, hasShortYear);
    const QDate yearFirst(2000 + first.toInt(), second.toInt(), third.toInt());
    return {.dayFirst = dayFirst,
            .monthFirst = monthFirst,
            .yearFirst = hasShortYear && first.size() == 2 && yearFirst <= today() ? yearFirst : QDate(),
            .hasDots = mark.contains(u'.'),
            .hasShortYear = hasShortYear};
}

} // namespace

std::optional<DateReadings> readDate(const QString& text, const MonthNames* months)
{
    const auto [day, time] = partsOf(text);
    DateReadings readings = day.hasMatch() ? readDay(day, months) : DateReadings();
    readings.seconds = secondsOf(time);
    if ((!readings.dayFirst.isValid() && !readings.monthFirst.isValid()) || (time.hasMatch() && !readings.seconds))
        return std::nullopt;
    if (time.hasCaptured(u"zone"))
        readings.offsetFromUtc =
            (time.capturedView(u"sign") == u"-" ? -1 : 1) *
            (time.capturedView(u"hours").toInt() * 3600 + time.capturedView(u"minutes").toInt() * 60);
    return readings;
}

std::optional<DateReadings> readDateWithoutYear(const QString& text)
{
    static const QRegularExpression number(uR"(^\d+[.,]\d+$)"_s);
    auto readings = text.contains(number) ? std::nullopt : readDate(text + u" 2000"_s);
    if (!readings)
        return std::nullopt;
    for (QDate* day : {&readings->dayFirst, &readings->monthFirst, &readings->yearFirst}) {
        const bool isAhead = std::pair(day->month(), day->day()) > std::pair(today().month(), today().day());
        *day = QDate(today().year() - (isAhead ? 1 : 0), day->month(), day->day());
    }
    return readings;
}

QString monthWordIn(const QString& text)
{
    static const QRegularExpression word(uR"([\p{L}\p{M}]{3})"_s);
    const QRegularExpressionMatch day = text.contains(word) ? partsOf(text).day : QRegularExpressionMatch();
    for (const int part : {1, 3})
        if (day.hasMatch() && !day.capturedView(part)[0].isDigit())
            return day.captured(part);
    return {};
}

std::optional<int> readTimeOfDay(const QString& text)
{
    static const QRegularExpression time(QRegularExpression::anchoredPattern(timePattern),
                                         QRegularExpression::CaseInsensitiveOption);
    return secondsOf(time.match(tidied(text)));
}

} // namespace nico
