#include "core/table/steps/condition.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"

namespace nico {
namespace {

using RowTruths = std::vector<double>;

/// Kleene's logic: with 0 as `decisive` it is "and", and with 1 it is "or".
RowTruths combine(RowTruths a, const RowTruths& b, double decisive)
{
    std::ranges::transform(a, b, a.begin(), [&](double x, double y) {
        return x == decisive || y == decisive ? decisive : std::isnan(y) ? y : x;
    });
    return a;
}

RowTruths negated(RowTruths truths)
{
    std::ranges::transform(truths, truths.begin(), [](double truth) { return 1 - truth; });
    return truths;
}

class ConditionReader {
public:
    ConditionReader(Words& words, const Table& table) : m_words(words), m_table(table) {}

    RowTruths anyOf()
    {
        RowTruths truths = allOf();
        while (m_words.takes(u"or"))
            truths = combine(std::move(truths), allOf(), 1);
        return truths;
    }

    [[nodiscard]] const QStringList& columns() const { return m_columns; }

private:
    RowTruths allOf()
    {
        RowTruths truths = single();
        while (m_words.takes(u"and"))
            truths = combine(std::move(truths), single(), 0);
        return truths;
    }

    RowTruths single()
    {
        if (m_words.takes(u"not"))
            return negated(single());
        if (m_words.takes(u"(")) {
            RowTruths truths = anyOf();
            m_words.expect(u")");
            return truths;
        }
        const Column& column = m_table.column(m_words.word());
        m_columns << column.name;
        if (m_words.takes(u"is")) {
            const bool wanted = !m_words.takes(u"not");
            m_words.expect(u"missing");
            RowTruths truths = column.values;
            std::ranges::transform(truths, truths.begin(), [&](double value) { return std::isnan(value) == wanted; });
            return truths;
        }
        if (m_words.takes(u"in")) {
            m_words.expect(u"(");
            RowTruths truths(column.values.size());
            for (const QString& typed : m_words.list())
                truths = combine(std::move(truths), compare(column, typed, std::equal_to()), 1);
            m_words.expect(u")");
            return truths;
        }
        if (m_words.takes(u"!=") || m_words.takes(u"<>"))
            return compare(column, m_words.word(), std::not_equal_to());
        for (const auto& [sign, holds] : {std::pair<QStringView, Comparison>(u"<", std::less()),
                                          {u"<=", std::less_equal()},
                                          {u">", std::greater()},
                                          {u">=", std::greater_equal()}}) {
            if (!m_words.takes(sign))
                continue;
            // Labels are in the order of the alphabet, which means nothing, unless they came with codes.
            if (column.hasLabels() && column.codes.isEmpty())
                column.requireNumbers();
            return compare(column, m_words.word(), holds);
        }
        if (!m_words.takes(u"=="))
            m_words.expect(u"=");
        return compare(column, m_words.word(), std::equal_to());
    }

    using Comparison = std::function<bool(double, double)>;

    static RowTruths compare(const Column& column, const QString& typed, const Comparison& holds)
    {
        column.requireSound();
        const auto wanted = storedValue(column, typed);
        if (!wanted)
            fail(ErrorKind::BadInput, tr("Column \"%1\" has no value \"%2\". It has: %3.")
                                          .arg(column.name, typed, column.labels.mid(0, 20).join(u", ")));
        RowTruths truths = column.values;
        std::ranges::transform(truths, truths.begin(),
                               [&](double value) { return std::isnan(value) ? value : holds(value, *wanted); });
        return truths;
    }

    Words& m_words;
    const Table& m_table;
    QStringList m_columns;
};

} // namespace

Truths evaluateCondition(Words& words, const Table& table)
{
    ConditionReader reader(words, table);
    RowTruths truths = reader.anyOf();
    return {std::move(truths), reader.columns()};
}

std::optional<double> storedValue(const Column& column, const QString& typed)
{
    if (column.type == ColumnType::Date)
        return dayNumber(parseDate(typed));
    if (column.type == ColumnType::Number) {
        const auto number = parseNumber(typed.toStdString(), typed.contains(u',') ? ',' : '.');
        if (!number)
            fail(ErrorKind::BadInput,
                 tr("Column \"%1\" holds numbers, and \"%2\" is not one.").arg(column.name, typed));
        return number;
    }
    for (const QStringList* names : {&column.codes, &column.labels})
        if (const auto found = std::ranges::find(*names, folded(typed), folded); found != names->end())
            return found - names->begin();
    return std::nullopt;
}

} // namespace nico
