// What people type or paste into a field.
#include "core/base/text/dates.h"
#include "core/base/text/typed.h"
#include "core/records/plans/diary_entry.h"
#include "core/records/vitals.h"
#include "tests/fuzz/target.h"

#include <cmath>

namespace nico::fuzz {
namespace {

Target typedTarget(const QString& name, const QByteArrayList& seeds, void (*read)(const QString&))
{
    return {name, [=] { return seeds; }, [=](const QByteArray& bytes) { read(QString::fromUtf8(bytes)); }};
}

void readTypedDate(const QString& text)
{
    const QDate date = parseDate(text);
    require(date.isValid() && readDate(formatDate(date)).value_or(DateReadings{}).dayFirst == date,
            "a date is read back as it is shown");
    if (text.contains(u':'))
        require(std::abs(parseMoment(text).date().daysTo(date)) <= 2, "a time is near its day, whatever its offset");
}

void readTypedNumber(const QString& text)
{
    static const NumberField weight{u"Weight"_s, 20, 400, false, u"kg"_s};
    const auto value = parseTyped(text, weight);
    require(!value || (*value >= weight.lowest && *value <= weight.highest), "a number is in its field's range");
    require(parseTyped(typedText(value), weight) == value, "a number is read back as it is shown");
}

void readTypedPressure(const QString& text)
{
    const BloodPressure pressure = parseBloodPressure(text);
    require(parseBloodPressure(pressure.text()) == pressure, "a pressure is read back as it is shown");
}

void readTypedCounts(const QString& text)
{
    const auto entries = parseCounts(text, QDate(2024, 1, 31));
    for (const DayCount& entry : entries)
        require(std::isfinite(entry.count), "a count is a number");
    (void)questionsOnEntries({}, entries, Overwrite::Ask);
}

} // namespace

Targets typedTargets()
{
    return {
        typedTarget(u"date"_s,
                    {"2024-01-31T09:30:15.5+01:00", "31.1.2024 9:30", "Jan 31, 2024 9:30 PM", "1/31/2024",
                     "31 de Jan de 2024", "2024년 1월 31일"},
                    readTypedDate),
        typedTarget(u"number"_s, {"72,5", " 72.25 kg", "８０"}, readTypedNumber),
        typedTarget(u"pressure"_s, {"126/82", "126 / 82 mmHg"}, readTypedPressure),
        typedTarget(u"counts"_s, {"12, 10; - 9", "12\r\n\r\n7,5\n", "31 Jan 2024\t12\n2024-02-02 9"}, readTypedCounts)};
}

} // namespace nico::fuzz
