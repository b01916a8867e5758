#include "core/table/steps/condition.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"

namespace nico {
namespace {

using TruthValues = std::vector<double>;

enum class Connective { And, Or };

/// Kleene's three-valued logic: one false decides an "and", and one true an "or", even if the other is unknown.
TruthValues combine(TruthValues a, Connective connective, const TruthValues& b)
{
    const double decisive = connective == Connective::Or ? 1 : 0;
    std::ranges::transform(a, b, a.begin(), [&](double x, double y) {
        if (x == decisive || y == decisive)
            return decisive;
        return std::isnan(y) ? y : x;
    });
    return a;
}

TruthValues negated(TruthValues truths)
{
    std::ranges::transform(truths, truths.begin(), [](double truth) { return 1 - truth; });
    return truths;
}

class ConditionParser {
public:
    ConditionParser(Tokenizer& tokens, const Table& table) : m_tokens(tokens), m_table(table) {}

    TruthValues parseOr()
    {
        TruthValues truths = parseAnd();
        while (m_tokens.accept(u"or"))
            truths = combine(std::move(truths), Connective::Or, parseAnd());
        return truths;
    }

    [[nodiscard]] const QStringList& columns() const { return m_columns; }

private:
    TruthValues parseAnd()
    {
        TruthValues truths = parseTerm();
        while (m_tokens.accept(u"and"))
            truths = combine(std::move(truths), Connective::And, parseTerm());
        return truths;
    }

    TruthValues parseTerm()
    {
        if (m_tokens.accept(u"not"))
            return negated(parseTerm());
        if (m_tokens.accept(u"(")) {
            TruthValues truths = parseOr();
            m_tokens.expect(u")");
            return truths;
        }
        const Column& column = m_table.column(m_tokens.word());
        m_columns << column.name;
        return parsePredicate(column);
    }

    TruthValues parsePredicate(const Column& column)
    {
        if (m_tokens.accept(u"is")) {
            const bool wantsMissing = !m_tokens.accept(u"not");
            m_tokens.expect(u"missing");
            TruthValues truths = column.values;
            std::ranges::transform(truths, truths.begin(),
                                   [&](double value) { return std::isnan(value) == wantsMissing; });
            return truths;
        }
        if (m_tokens.accept(u"in")) {
            m_tokens.expect(u"(");
            TruthValues truths(column.values.size());
            for (const QString& typed : m_tokens.list())
                truths = combine(std::move(truths), Connective::Or, compare(column, typed, std::equal_to()));
            m_tokens.expect(u")");
            return truths;
        }
        if (m_tokens.accept(u"!=") || m_tokens.accept(u"<>"))
            return compare(column, m_tokens.word(), std::not_equal_to());
        for (const auto& [symbol, holds] : {std::pair<QStringView, Comparison>(u"<", std::less()),
                                            {u"<=", std::less_equal()},
                                            {u">", std::greater()},
                                            {u">=", std::greater_equal()}}) {
            if (!m_tokens.accept(symbol))
                continue;
            // Labels are in the order of the alphabet, which means nothing, unless they came with codes.
            if (column.hasLabels() && column.codes.isEmpty())
                column.requireNumbers();
            return compare(column, m_tokens.word(), holds);
        }
        if (!m_tokens.accept(u"=="))
            m_tokens.expect(u"=");
        return compare(column, m_tokens.word(), std::equal_to());
    }

    using Comparison = std::function<bool(double, double)>;

    static TruthValues compare(const Column& column, const QString& typed, const Comparison& holds)
    {
        column.requireValid();
        const auto operand = storedValue(column, typed);
        if (!operand)
            failNoSuchLabel(column, typed);
        TruthValues truths = column.values;
        std::ranges::transform(truths, truths.begin(),
                               [&](double value) { return std::isnan(value) ? value : holds(value, *operand); });
        return truths;
    }

    Tokenizer& m_tokens;
    const Table& m_table;
    QStringList m_columns;
};

} // namespace

ConditionResult evaluateCondition(Tokenizer& tokens, const Table& table)
{
    ConditionParser parser(tokens, table);
    TruthValues truths = parser.parseOr();
    return {std::move(truths), parser.columns()};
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

void failNoSuchLabel(const Column& column, const QString& typed)
{
    constexpr int maxListed = 20;
    fail(ErrorKind::BadInput, tr("Column \"%1\" has no value \"%2\". It has: %3.")
                                  .arg(column.name, typed, column.labels.mid(0, maxListed).join(u", ")));
}

} // namespace nico
