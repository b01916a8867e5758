#include "core/records/plans/diary_entry.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/forecast/methods.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>

namespace nico {
namespace {

void addCount(std::vector<DayCount>& entries, const QString& text, int day)
{
    if (!isMissingCell(text.trimmed().toStdString()))
        entries.push_back({day, parseCount(text)});
}

QString firstFew(const QStringList& items)
{
    constexpr int shown = 5;
    return items.mid(0, shown).join(u"; ") +
           (items.size() > shown ? tr("; and %1 more").arg(items.size() - shown) : QString());
}

QString describeSlips(const CountSeries& diary, const std::vector<DayCount>& entries)
{
    constexpr double neverOdd = 30, oddForMost = 60;
    std::vector<double> smoked = sortedValues(countsOf(diary.size() >= entries.size() ? diary : entries));
    const double topTenth = quantile(smoked, 0.9);
    std::erase(smoked, 0.0);
    // Slips that fill over a tenth of the days must not vouch for each other.
    const double high = smoked.empty() ? 0 : std::min(topTenth, 2 * quantile(smoked, 0.5));
    const bool hasUsualLevel = diary.size() >= 3 || entries.size() >= 12;
    const double ceiling = std::max(oddForMost, 1.25 * high);
    const double limit = hasUsualLevel ? std::clamp(2 * high, neverOdd, ceiling) : oddForMost;
    QStringList slips;
    for (const DayCount& entry : entries)
        if (entry.count > limit && entry.count <= maxPerDay)
            slips << tr("%1 on %2").arg(entry.count).arg(formatDate(dateOf(entry.day)));
    return slips.isEmpty() ? QString() : tr("This is unusually many cigarettes: %1.").arg(firstFew(slips));
}

QString describeChanges(const CountSeries& diary, const std::vector<DayCount>& entries)
{
    QStringList changes;
    for (const DayCount& entry : entries) {
        const DayCount* stored = findEntry(diary, entry.day);
        if (stored && !stored->recalled && !entry.recalled && stored->count != entry.count)
            changes << (std::isnan(entry.count)
                            ? tr("%1 from %2 to empty").arg(formatDate(dateOf(entry.day))).arg(stored->count)
                            : tr("%1 from %2 to %3")
                                  .arg(formatDate(dateOf(entry.day)))
                                  .arg(stored->count)
                                  .arg(entry.count));
    }
    return changes.isEmpty() ? QString()
                             : tr("This changes days that were already entered: %1.").arg(firstFew(changes));
}

} // namespace

double parseCount(const QString& text)
{
    const auto count = parseNumber(text.trimmed().toStdString(), text.contains(u',') ? ',' : '.');
    if (!count)
        fail(ErrorKind::BadInput,
             tr("\"%1\" is not a number of cigarettes. Nothing was stored.").arg(text.trimmed().left(40)));
    return *count;
}

std::vector<DayCount> parseCounts(const QString& text, QDate first)
{
    static const QRegularExpression lineEnd(u"\r\n?|\n"_s), lastLineEnds(u"[\r\n]+$"_s), inLine(u" *[\t;,] *| +"_s),
        dated(uR"(^(.{6,30}?\d) *[\t;, ] *([\d.,]*)\s*$)"_s);
    const QStringList lines = QString(text).remove(lastLineEnds).split(lineEnd);
    std::vector<DayCount> entries;
    int day = dayNumber(first);
    for (const QString& line : lines) {

        if (const auto match = dated.match(line); match.hasMatch() && readDate(match.captured(1))) {
            day = dayNumber(parseDate(match.captured(1)));
            addCount(entries, match.captured(2), day++);
            continue;
        }
        const bool isOneDecimal = lines.size() > 1 && isNumberCell(line.trimmed().toStdString());
        for (const QString& cell :
             line.contains(u'\t') || isOneDecimal ? line.split(u'\t') : line.trimmed().split(inLine))
            addCount(entries, cell, day++);
    }
    if (entries.empty())
        fail(ErrorKind::BadInput, tr("There are no counts in that text."));
    return entries;
}

std::vector<DayCount> recalledDays(double count, QDate first, QDate last)
{
    if (last < first || last > first.addYears(1))
        fail(ErrorKind::BadInput, tr("The last day must come after the first, and within a year of it."));
    std::vector<DayCount> entries;
    for (QDate date = first; date <= last; date = date.addDays(1))
        entries.push_back({dayNumber(date), count, true});
    return entries;
}

Confirmations questionsOnEntries(const CountSeries& diary, const std::vector<DayCount>& entries, Overwrite overwrite)
{
    const QString changes = overwrite == Overwrite::Ask ? describeChanges(diary, entries) : QString();
    const QString doubts = (describeSlips(diary, entries) + u' ' + changes).trimmed();
    return doubts.isEmpty() ? Confirmations() : Confirmations{{doubts, tr("It is &right")}};
}

void checkDiaryEntry(const DayCount& entry, const Patient& patient)
{
    const QDate date = dateOf(entry.day);
    if (date > today())
        fail(ErrorKind::BadInput, tr("%1 is in the future. Nothing was stored.").arg(formatDate(date)));
    patient.requireAliveOn(date);
    if (entry.count < 0 || entry.count > maxPerDay)
        fail(ErrorKind::BadInput, tr("%1: a day's count is from 0 to %2, not %3. Nothing was stored.")
                                      .arg(formatDate(date))
                                      .arg(maxPerDay)
                                      .arg(entry.count));
}

bool replaces(const DayCount& entry, const DayCount* stored)
{
    if (!stored)
        return !std::isnan(entry.count);
    const bool isSame = entry.count == stored->count && entry.recalled == stored->recalled;
    const bool isLessSure = entry.recalled && !stored->recalled;
    return !isSame && !isLessSure;
}

} // namespace nico
