#include "core/table/steps/formula.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"

#include <QRegularExpression>

#include <map>

namespace nico {
namespace {

/// Sets the operators apart, which the tokenizer would take as parts of names.
QString withSpacedOperators(const QString& formula)
{
    static const QRegularExpression quotedOrOperator(uR"~(("(?:[^"]|"")*"|'[^']*'|\b\d[\d.]*[eE][-+]\d+|[-+*/^]))~"_s);
    return QString(formula).replace(quotedOrOperator, uR"( \1 )"_s);
}

class FormulaParser {
public:
    FormulaParser(const QString& formula, const Table& table) : m_tokens(withSpacedOperators(formula)), m_table(table)
    {
    }

    ConditionResult parse()
    {
        Numbers values = parseSum();
        m_tokens.expectEnd();
        return {std::move(values), m_columns};
    }

private:
    using Numbers = std::vector<double>;

    static Numbers combined(Numbers first, const Numbers& second,
                            const std::function<double(double, double)>& operation)
    {
        std::ranges::transform(first, second, first.begin(), [&](double a, double b) {
            const double result = operation(a, b);
            return std::isfinite(a + b + result) ? result : missingValue;
        });
        return first;
    }

    Numbers parseSum()
    {
        Numbers values = parseProduct();
        while (true) {
            if (m_tokens.accept(u"+"))
                values = combined(std::move(values), parseProduct(), std::plus());
            else if (m_tokens.accept(u"-"))
                values = combined(std::move(values), parseProduct(), std::minus());
            else
                return values;
        }
    }

    Numbers parseProduct()
    {
        Numbers values = parsePower();
        while (true) {
            if (m_tokens.accept(u"*"))
                values = combined(std::move(values), parsePower(), std::multiplies());
            else if (m_tokens.accept(u"/"))
                values = combined(std::move(values), parsePower(), std::divides());
            else
                return values;
        }
    }

    Numbers parsePower()
    {
        if (m_tokens.accept(u"-"))
            return combined(Numbers(m_table.rows()), parsePower(), std::minus());
        Numbers base = parseOperand();
        if (!m_tokens.accept(u"^"))
            return base;
        return combined(std::move(base), parsePower(), [](double a, double b) { return std::pow(a, b); });
    }

    Numbers parseBracketed()
    {
        Numbers values = parseSum();
        m_tokens.expect(u")");
        return values;
    }

    Numbers parseOperand()
    {
        static const std::map<QString, double (*)(double)> functions{
            {u"log"_s, [](double x) { return std::log(x); }},
            {u"exp"_s, [](double x) { return std::exp(x); }},
            {u"sqrt"_s, [](double x) { return std::sqrt(x); }},
            {u"abs"_s, [](double x) { return std::abs(x); }},
            {u"round"_s, [](double x) { return std::round(x); }}};
        if (m_tokens.accept(u"("))
            return parseBracketed();
        const QString word = m_tokens.word();
        if (const auto function = functions.find(word.toLower());
            function != functions.end() && m_tokens.accept(u"(")) {
            const Numbers values = parseBracketed();
            return combined(values, values, [&](double x, double) { return function->second(x); });
        }
        bool isNumber = false;
        if (const double number = word.toDouble(&isNumber); isNumber && std::isfinite(number))
            return Numbers(m_table.rows(), number);
        const Column& column = m_table.column(word);
        column.type == ColumnType::Date ? column.requireValid() : column.requireNumbers();
        m_columns << column.name;
        return column.values;
    }

    Tokenizer m_tokens;
    const Table& m_table;
    QStringList m_columns;
};

} // namespace

ConditionResult evaluateFormula(const QString& formula, const Table& table)
{
    return FormulaParser(formula, table).parse();
}

} // namespace nico
