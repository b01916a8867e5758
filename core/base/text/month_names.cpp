#include "core/base/text/month_names.h"

#include "core/base/sequence.h"
#include "core/base/text/language.h"
#include "core/base/text/text.h"

namespace nico {
namespace {

class Calendar {
public:
    explicit Calendar(const QLocale& locale)
    {
        for (int month = 1; month <= 12; ++month)
            for (const auto form : {QLocale::LongFormat, QLocale::ShortFormat})
                for (const QString& name : {locale.monthName(month, form), locale.standaloneMonthName(month, form)})
                    m_months[nameKey(name)] = month;
    }

    /// 0 if the key begins no month's name, or those of two.
    [[nodiscard]] int monthOf(const QString& key) const
    {
        constexpr int fewestLetters = 3;
        int month = 0;
        for (auto name = m_months.lower_bound(key); name != m_months.end() && name->first.startsWith(key); ++name) {
            if (name->first == key)
                return name->second;
            if (key.size() < fewestLetters || (month != 0 && month != name->second))
                return 0;
            month = name->second;
        }
        return month;
    }

private:
    std::map<QString, int> m_months;
};

const std::vector<Calendar>& ownCalendars()
{
    static const auto calendars = [] {
        std::vector<Calendar> own;
        for (const Language language : valuesOf<Language>())
            own.emplace_back(QLocale(qtNameOf(language)));
        own.emplace_back(QLocale());
        return own;
    }();
    return calendars;
}

const std::vector<Calendar>& allCalendars()
{
    static const auto calendars = [] {
        std::vector<Calendar> all;
        for (int number = 1; number <= QLocale::LastLanguage; ++number)
            if (const QLocale locale(static_cast<QLocale::Language>(number)); locale.language() == number)
                all.emplace_back(locale);
        return all;
    }();
    return calendars;
}

MonthNames monthsIn(const std::vector<Calendar>& calendars, const QSet<QString>& words)
{
    std::vector<MonthNames> readings(calendars.size());
    for (const QString& word : words) {
        const QString key = nameKey(word);
        for (int c = 0; c < sizeOf(calendars); ++c)
            if (const int month = calendars[c].monthOf(key))
                readings[c][word] = month;
    }
    const auto mostWords = std::ranges::max(readings, {}, &MonthNames::size).size();
    std::erase_if(readings, [&](const MonthNames& reading) { return reading.size() < mostWords; });

    MonthNames agreed;
    for (const QString& word : words) {
        std::vector<int> votes(13);
        for (const MonthNames& reading : readings)
            ++votes[reading.value(word)];
        const int voters = sizeOf(readings) - std::exchange(votes[0], 0);
        if (voters > 0 && 4 * std::ranges::max(votes) >= 3 * voters)
            agreed[word] = argMax(votes);
    }
    return agreed;
}

} // namespace

int ownMonthNamed(const QString& word)
{
    return monthsIn(ownCalendars(), {word}).value(word);
}

int weekdayNamed(const QString& word)
{
    static const auto weekdays = [] {
        QHash<QString, int> names;
        for (const Language language : valuesOf<Language>())
            for (int day = 1; day <= 7; ++day)
                for (const auto form : {QLocale::LongFormat, QLocale::ShortFormat})
                    names[nameKey(QLocale(qtNameOf(language)).dayName(day, form))] = day;
        return names;
    }();
    return weekdays.value(nameKey(word));
}

MonthNames monthsNamed(const QSet<QString>& words)
{
    // Twelve months in a few spellings each. More words than that are no dates.
    constexpr int mostWords = 200;
    const MonthNames own = monthsIn(ownCalendars(), words);
    return own.size() == words.size() || words.size() > mostWords ? own : monthsIn(allCalendars(), words);
}

} // namespace nico
