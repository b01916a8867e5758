#include "core/table/readers/date_column.h"

#include "core/base/text/month_names.h"
#include "core/base/text/text.h"
#include "core/table/cell_values.h"
#include "core/table/table.h"

#include <QRegularExpression>

#include <set>

namespace nico {
namespace {

/// A spreadsheet counts days since 30 December 1899.
std::optional<DateReadings> dateOfNumber(std::string_view text)
{
    constexpr int year1905 = 1828, year2119 = 80'000;
    const double number = parseNumber(text, text.find(',') == text.npos ? '.' : ',').value_or(0);
    const int whole = static_cast<int>(std::clamp(number, 0.0, 1e9));
    const bool isBareYear = whole >= 1900 && whole <= 2100;
    const QDate day = whole > year1905 && whole < year2119 && !isBareYear ? QDate(1899, 12, 30).addDays(whole)
                      : whole > 1900'00'00 && whole < 2100'00'00 ? QDate(whole / 10'000, whole / 100 % 100, whole % 100)
                                                                 : QDate();
    if (!day.isValid())
        return std::nullopt;
    DateReadings readings{day, day, day};
    if (number > whole)
        readings.seconds = static_cast<int>(std::lround((number - whole) * secondsPerDay));
    return readings;
}

std::vector<DateOrder> ordersAllowedBy(const QString& heading)
{
    static const PerValue<DateOrder, QRegularExpression> hints{{QRegularExpression(uR"(\bdd?\W?mm?\W?yy)"_s),
                                                                QRegularExpression(uR"(\bmm?\W?dd?\W?yy)"_s),
                                                                QRegularExpression(uR"(\by+\W?mm?\W?dd)"_s)}};
    for (const DateOrder order : valuesOf<DateOrder>())
        if (folded(heading).contains(hints[order]))
            return {order};
    return {DateOrder::DayFirst, DateOrder::MonthFirst, DateOrder::YearFirst};
}

} // namespace

DateColumn::DateColumn(QString name, DistinctCells cells, Numbers numbers, bool mayLackYear)
    : m_name(std::move(name)), m_cells(std::move(cells)), m_orders(ordersAllowedBy(m_name))
{
    QSet<QString> monthWords;
    for (const std::string_view text : m_cells.texts)
        monthWords << monthWordIn(toQt(text));
    monthWords.remove({});
    const MonthNames months = monthsNamed(monthWords);
    m_readings.reserve(m_cells.texts.size());
    for (const std::string_view text : m_cells.texts) {
        auto& readings = m_readings.emplace_back(readDate(toQt(text), &months));
        if (!readings && numbers == Numbers::MayBeDates)
            readings = dateOfNumber(text);
        if (!readings && mayLackYear) {
            readings = readDateWithoutYear(toQt(text));
            m_lacksYears |= readings.has_value();
        }
        m_holdsOnlyDates &= readings || isMissingCell(text);
        if (readings)
            std::erase_if(m_orders, [&](DateOrder order) {
                return !readings->in(order).isValid() || (readings->hasDots && order == DateOrder::MonthFirst);
            });
    }
}

const DateReadings* DateColumn::at(int row) const
{
    const auto& readings = m_readings[m_cells.indexOfRow[row]];
    return readings ? &*readings : nullptr;
}

std::vector<DateOrder> DateColumn::differentOnesOf(const std::vector<DateOrder>& orders) const
{
    std::vector<DateOrder> different;
    for (const DateOrder order : orders) {
        const auto readsAlike = [&](DateOrder other) {
            return std::ranges::all_of(m_readings,
                                       [&](const auto& one) { return !one || one->in(order) == one->in(other); });
        };
        if (std::ranges::none_of(different, readsAlike))
            different.push_back(order);
    }
    return different;
}

std::vector<QDate> DateColumn::daysIn(DateOrder order) const
{
    std::set<QDate> days;
    for (const auto& readings : m_readings)
        if (readings && readings->in(order).isValid())
            days.insert(readings->in(order));
    return {days.begin(), days.end()};
}

std::optional<DateOrder> DateColumn::settledOrder(std::optional<DateOrder> chosen,
                                                  const std::vector<const DateColumn*>& others,
                                                  const std::vector<DaysTest>& tests) const
{
    if (chosen)
        return chosen;
    std::vector orders = m_orders;
    const auto prefer = [&](const std::function<bool(DateOrder)>& fits) {
        if (differentOnesOf(orders).size() > 1 && std::ranges::any_of(orders, fits))
            std::erase_if(orders, std::not_fn(fits));
    };
    prefer([&](DateOrder order) {
        return std::ranges::all_of(others, [&](const DateColumn* other) { return contains(other->m_orders, order); });
    });
    for (const DaysTest& test : tests)
        prefer([&](DateOrder order) { return test(daysIn(order)); });
    return differentOnesOf(orders).size() == 1 ? std::optional(orders.front()) : std::nullopt;
}

bool DateColumn::dependsOnOrder() const
{
    return differentOnesOf({DateOrder::DayFirst, DateOrder::MonthFirst}).size() > 1;
}

QString DateColumn::describeDoubt(const std::function<int(int)>& lineOf) const
{
    const bool mayBeMonthFirst = m_orders.empty() || contains(differentOnesOf(m_orders), DateOrder::MonthFirst);
    const DateOrder rival = mayBeMonthFirst ? DateOrder::MonthFirst : DateOrder::YearFirst;
    const auto differs = [&](const auto& one) { return one && one->dayFirst != one->in(rival); };
    const int text =
        static_cast<int>(std::ranges::find_if(m_readings, differs) - m_readings.begin()) % sizeOf(m_readings);
    return (mayBeMonthFirst
                ? tr("Column \"%1\", line %2: it is not clear whether dates like \"%3\" have the day or the "
                     "month first. Choose their order (--date-order dmy or mdy).")
                : tr("Column \"%1\", line %2: it is not clear whether dates like \"%3\" have the year first "
                     "or last. Choose their order (--date-order ymd or dmy)."))
        .arg(m_name, QString::number(lineOf(indexOf(m_cells.indexOfRow, text))), toQt(m_cells.texts[text]));
}

QString DateColumn::noteOnYears() const
{
    if (std::ranges::none_of(m_readings, [](const auto& one) { return one && one->hasShortYear; }))
        return {};
    return tr("Column \"%1\" has years of two digits, which are read as %2 to %3.")
        .arg(m_name, QString::number(today().year() - 98), QString::number(today().year() + 1));
}

bool areDaysInARow(const std::vector<QDate>& days)
{
    const auto followers =
        indicesWhere(sizeOf(days) - 1, [&](int day) { return days[day].daysTo(days[day + 1]) == 1; });
    return 2 * sizeOf(followers) >= sizeOf(days);
}

bool arePastDays(const std::vector<QDate>& days)
{
    return days.empty() || days.back() <= today();
}

bool beginsWithDates(const ColumnCells& cells)
{
    constexpr int enough = 5;
    for (int row = 0, seen = 0; row < cells.size() && seen < enough; ++row) {
        if (isMissingCell(cells[row]))
            continue;
        if (const QString text = toQt(cells[row]); !readDate(text) && monthWordIn(text).isEmpty())
            return false;
        ++seen;
    }
    return true;
}

} // namespace nico
