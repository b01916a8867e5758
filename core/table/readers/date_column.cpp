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
    return date.isValid() ? dayNumber(date) + seconds / 86400.0 : missingValue;
}

} // namespace

std::optional<Column> readDateColumn(const QString& name, const DistinctCells& cells, const std::vector<int>& lines,
                                     QString& note)
{
    static const QRegularExpression saysDayFirst(uR"(\bdd?\W?mm?\W?yy)"_s), saysMonthFirst(uR"(\bmm?\W?dd?\W?yy)"_s);
    const bool namedDayFirst = folded(name).contains(saysDayFirst),
               namedMonthFirst = folded(name).contains(saysMonthFirst);
    bool dayFirstHolds = !namedMonthFirst, monthFirstHolds = !namedDayFirst,
         yearFirstHolds = !namedDayFirst && !namedMonthFirst;
    std::vector<double> dayFirst, monthFirst, offsets;
    int doubtful = -1, shortened = -1;
    for (int i = 0; i < sizeOf(cells.texts); ++i) {
        const std::string_view text = cells.texts[i];
        const auto readings = isMissingCell(text) ? DateReadings{} : readDate(toQt(text));
        if (!readings)
            return std::nullopt;
        dayFirst.push_back(daysOf(readings->dayFirst, readings->seconds));
        monthFirst.push_back(daysOf(readings->monthFirst, readings->seconds));
        offsets.push_back(readings->offsetFromUtc ? *readings->offsetFromUtc : missingValue);
        if (readings->hasShortYear) {
            yearFirstHolds &= readings->yearFirst.isValid();
            shortened = shortened < 0 ? i : shortened;
        }
        if (readings->dayFirst == readings->monthFirst)
            continue;
        dayFirstHolds &= readings->dayFirst.isValid();
        // The other dates with dots have been taken day first, and this one cannot be.
        monthFirstHolds &= readings->monthFirst.isValid() && text.substr(0, 3).find('.') == std::string_view::npos;
        doubtful = doubtful < 0 ? i : doubtful;
    }

    Column column{name, ColumnType::Date, cells.spread(dayFirstHolds ? dayFirst : monthFirst)};
    if (summarise(offsets).count > 0)
        column.offsetsFromUtc = cells.spread(offsets);
    const auto about = [&](const QString& message, int text) {
        return message.arg(name, QString::number(lines[indexOf(cells.ofRow, text)]), toQt(cells.texts[text]));
    };
    if (doubtful >= 0 && dayFirstHolds == monthFirstHolds)
        column.problem = about(tr("Column \"%1\", line %2: it is not clear whether dates like \"%3\" have the day or "
                                  "the month first. Write them like 2024-01-31."),
                               doubtful);
    else if (shortened >= 0 && yearFirstHolds)
        column.problem = about(tr("Column \"%1\", line %2: it is not clear whether dates like \"%3\" have the year "
                                  "first or last. Write them like 2024-01-31."),
                               shortened);
    else if (shortened >= 0)
        note = tr("Column \"%1\" has years of two digits, which are read as %2 to %3.")
                   .arg(name, QString::number(today().year() - 98), QString::number(today().year() + 1));
    return column;
}

void restoreDates(Column& column)
{
    constexpr double year1982 = 30'000, year2064 = 60'000;
    if (!nameKey(column.name).endsWith(u"date"))
        return;
    const Summary numbers = summarise(column.values);
    const bool countsDays = numbers.lowest > year1982 && numbers.highest < year2064;
    if (!countsDays && !(numbers.lowest > 1900'00'00 && numbers.highest < 2100'00'00))
        return;
    std::vector<double> days = column.values;
    for (double& day : days) {
        if (std::isnan(day))
            continue;
        const int digits = static_cast<int>(day);
        day = countsDays ? day + dayNumber(QDate(1899, 12, 30))
                         : daysOf(QDate(digits / 10'000, digits / 100 % 100, digits % 100));
        if (std::isnan(day))
            return;
    }
    column.type = ColumnType::Date;
    column.values = std::move(days);
}

} // namespace nico
