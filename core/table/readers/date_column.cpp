#include "core/table/readers/date_column.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>

namespace nico {
namespace {

double daysOf(QDate date, int seconds = 0)
{
    return date.isValid() ? dayNumber(date) + 1.0 * seconds / secondsPerDay : missingValue;
}

} // namespace

std::optional<Column> readDateColumn(const QString& name, const DistinctCells& cells, const std::vector<int>& lines,
                                     QString& note)
{
    static const QRegularExpression dayFirstHint(uR"(\bdd?\W?mm?\W?yy)"_s), monthFirstHint(uR"(\bmm?\W?dd?\W?yy)"_s);
    const bool namedDayFirst = folded(name).contains(dayFirstHint),
               namedMonthFirst = folded(name).contains(monthFirstHint);
    bool dayFirstFits = !namedMonthFirst, monthFirstFits = !namedDayFirst,
         yearFirstFits = !namedDayFirst && !namedMonthFirst;
    std::vector<double> dayFirst, monthFirst, offsets;
    int firstAmbiguous = -1, firstShortYear = -1;
    for (int i = 0; i < sizeOf(cells.texts); ++i) {
        const std::string_view text = cells.texts[i];
        const auto readings = isMissingCell(text) ? DateReadings{} : readDate(toQt(text));
        if (!readings)
            return std::nullopt;
        dayFirst.push_back(daysOf(readings->dayFirst, readings->seconds));
        monthFirst.push_back(daysOf(readings->monthFirst, readings->seconds));
        offsets.push_back(readings->offsetFromUtc ? *readings->offsetFromUtc : missingValue);
        if (readings->hasShortYear) {
            yearFirstFits &= readings->yearFirst.isValid();
            if (firstShortYear < 0)
                firstShortYear = i;
        }
        if (readings->dayFirst == readings->monthFirst)
            continue;
        dayFirstFits &= readings->dayFirst.isValid();
        // The other dates with dots have been taken day first, and this one cannot be.
        monthFirstFits &= readings->monthFirst.isValid() && text.substr(0, 3).find('.') == std::string_view::npos;
        if (firstAmbiguous < 0)
            firstAmbiguous = i;
    }

    Column column{name, ColumnType::Date, cells.perRow(dayFirstFits ? dayFirst : monthFirst)};
    if (summarise(offsets).count > 0)
        column.offsetsFromUtc = cells.perRow(offsets);
    const auto withExample = [&](const QString& message, int text) {
        return message.arg(name, QString::number(lines[indexOf(cells.indexOfRow, text)]), toQt(cells.texts[text]));
    };
    if (firstAmbiguous >= 0 && dayFirstFits == monthFirstFits)
        column.problem =
            withExample(tr("Column \"%1\", line %2: it is not clear whether dates like \"%3\" have the day or "
                           "the month first. Write them like 2024-01-31."),
                        firstAmbiguous);
    else if (firstShortYear >= 0 && yearFirstFits)
        column.problem =
            withExample(tr("Column \"%1\", line %2: it is not clear whether dates like \"%3\" have the year "
                           "first or last. Write them like 2024-01-31."),
                        firstShortYear);
    else if (firstShortYear >= 0)
        note = tr("Column \"%1\" has years of two digits, which are read as %2 to %3.")
                   .arg(name, QString::number(today().year() - 98), QString::number(today().year() + 1));
    return column;
}

void convertNumericDates(Column& column)
{
    constexpr double serial1982 = 30'000, serial2064 = 60'000;
    if (!nameKey(column.name).endsWith(u"date"))
        return;
    const Summary numbers = summarise(column.values);
    const bool isSerial = numbers.lowest > serial1982 && numbers.highest < serial2064;
    const bool isYyyymmdd = numbers.lowest > 1900'00'00 && numbers.highest < 2100'00'00;
    if (!isSerial && !isYyyymmdd)
        return;
    std::vector<double> days = column.values;
    for (double& day : days) {
        if (std::isnan(day))
            continue;
        const int digits = static_cast<int>(day);
        day = isSerial ? day + dayNumber(QDate(1899, 12, 30))
                       : daysOf(QDate(digits / 10'000, digits / 100 % 100, digits % 100));
        if (std::isnan(day))
            return;
    }
    column.type = ColumnType::Date;
    column.values = std::move(days);
}

} // namespace nico
