#include "core/table/steps/steps.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"
#include "core/table/readers/column_typing.h"
#include "core/table/readers/read_table.h"
#include "core/table/steps/combine.h"
#include "core/table/steps/condition.h"
#include "core/table/steps/formula.h"

namespace nico {
namespace {

enum class IfAbsent { Fail, Skip };

[[noreturn]] void failNameTaken(const QString& name)
{
    fail(ErrorKind::BadInput, tr("There is a column \"%1\" already.").arg(name));
}

class StepRunner {
public:
    StepRunner(Table& table, const QString& step, IfAbsent ifAbsent)
        : m_table(table), m_step(step), m_tokens(step), m_ifAbsent(ifAbsent)
    {
    }

    void run(const Progress& progress)
    {
        switch (parseName<StepKind>(m_tokens.word())) {
        case StepKind::Stack:
            stackTables(m_table, readTable(m_tokens.word(), progress));
            break;
        case StepKind::Join:
            join(progress);
            break;
        case StepKind::Filter:
            filter();
            break;
        case StepKind::Missing:
            markMissing();
            break;
        case StepKind::Category:
            for (Column* column : columns())
                *column = column->asCategories();
            break;
        case StepKind::Band:
            band();
            break;
        case StepKind::Merge:
            merge();
            break;
        case StepKind::Derive:
            derive();
            break;
        case StepKind::Compute:
            return compute();
        case StepKind::Rename:
            rename();
            break;
        }
        m_tokens.expectEnd();
    }

private:
    std::vector<Column*> columns()
    {
        std::vector<Column*> found;
        for (const QString& name : m_tokens.list())
            if (m_ifAbsent == IfAbsent::Fail || m_table.find(name))
                found.push_back(&m_table.column(name));
        return found;
    }

    void addColumn(Column column)
    {
        if (m_table.find(column.name))
            failNameTaken(column.name);
        m_table.columns.push_back(std::move(column));
    }

    void join(const Progress& progress)
    {
        const QString path = m_tokens.word();
        m_tokens.expect(u"on");
        joinTables(m_table, readTable(path, progress), m_tokens.word());
    }

    void filter()
    {
        const auto truths = evaluateCondition(m_tokens, m_table).rows;
        const auto kept = indicesWhere(m_table.rows(), [&](int row) { return truths[row] == 1; });
        if (kept.empty())
            fail(ErrorKind::BadInput, tr("No row meets the condition."));
        m_table = m_table.pickRows(kept);
    }

    void markMissing()
    {
        const QStringList codes = m_tokens.list();
        m_tokens.expect(u"in");
        for (Column* column : columns()) {
            for (const QString& code : codes)
                if (column->hasLabels() || isNumberCell(code.toStdString()))
                    if (const auto stored = storedValue(*column, code))
                        std::ranges::replace(column->values, *stored, missingValue);
            // Without a code such as "refused", what is left may be plain numbers.
            if (column->hasLabels() && column->codes.isEmpty())
                *column = withInferredType(*column, m_table.lines);
        }
    }

    void band()
    {
        const Column& source = m_table.column(m_tokens.word());
        source.requireNumbers();
        m_tokens.expect(u"at");
        std::vector<double> cuts;
        for (const QString& typed : m_tokens.list())
            cuts.push_back(*storedValue(source, typed));
        if (std::ranges::adjacent_find(cuts, std::greater_equal()) != cuts.end())
            fail(ErrorKind::BadInput, tr("The cut points must rise."));
        // These labels are stored in models, so they are in no language.
        Column banded{source.name, ColumnType::Category, source.values, {u'<' + plainNumber(cuts.front())}};
        for (int i = 0; i < sizeOf(cuts); ++i)
            banded.labels << plainNumber(cuts[i]) +
                                 (i + 1 < sizeOf(cuts) ? u" to <"_s + plainNumber(cuts[i + 1]) : u"+"_s);
        for (double& value : banded.values)
            if (!std::isnan(value))
                value = static_cast<double>(std::ranges::upper_bound(cuts, value) - cuts.begin());
        banded.derivedFrom = source.derivedFrom;
        if (!m_tokens.accept(u"as")) {
            m_table.column(source.name) = std::move(banded);
            return;
        }
        banded.derivedFrom << source.name;
        banded.name = m_tokens.word();
        addColumn(std::move(banded));
    }

    void merge()
    {
        const QStringList values = m_tokens.list();
        m_tokens.expect(u"in");
        Column& column = m_table.column(m_tokens.word());
        m_tokens.expect(u"into");
        const QString name = m_tokens.word();
        column = column.asCategories();
        const double merged = storedValue(Column{.type = ColumnType::Category, .labels = column.labels}, name)
                                  .value_or(sizeOf(column.labels));
        for (const QString& value : values) {
            const auto stored = storedValue(column, value);
            if (!stored && m_ifAbsent == IfAbsent::Fail)
                failNoSuchLabel(column, value);
            std::ranges::replace(column.values, stored.value_or(merged), merged);
        }
        column.labels << name;
        column = column.asCategories();
    }

    void addDerived(const QString& name, ConditionResult result)
    {
        Column derived{.name = name, .values = std::move(result.rows)};
        for (const QString& source : result.columns)
            derived.derivedFrom << source << m_table.column(source).derivedFrom;
        addColumn(std::move(derived));
    }

    void derive()
    {
        const QString name = m_tokens.word();
        m_tokens.expect(u"=");
        addDerived(name, evaluateCondition(m_tokens, m_table));
    }

    /// A formula has operators that are letters to the tokenizer, so it is read from the step's own text.
    void compute()
    {
        const QString name = m_tokens.word();
        m_tokens.expect(u"=");
        addDerived(name, evaluateFormula(m_step.section(u'=', name.count(u'=') + 1), m_table));
    }

    void rename()
    {
        Column& column = m_table.column(m_tokens.word());
        m_tokens.expect(u"to");
        const QString name = checkedText(m_tokens.word(), tr("The new column's name"), longestLine);
        if (const Column* other = m_table.find(name); other && other != &column)
            failNameTaken(name);
        const QString before = std::exchange(column.name, name);
        for (Column& other : m_table.columns)
            std::ranges::replace(other.derivedFrom, before, name);
    }

    Table& m_table;
    QString m_step;
    Tokenizer m_tokens;
    /// For a column or a label that the step names.
    IfAbsent m_ifAbsent;
};

} // namespace

StepKind kindOfStep(const QString& step)
{
    return parseName<StepKind>(Tokenizer(step).word());
}

QStringList withFilesMoved(QStringList steps, const QDir& from, const std::optional<QDir>& to)
{
    for (QString& step : steps) {
        Tokenizer tokens(step);
        const auto kind = parseName<StepKind>(tokens.word());
        if (kind != StepKind::Stack && kind != StepKind::Join)
            continue;
        const QString path = QDir::cleanPath(from.absoluteFilePath(tokens.word()));
        step = qtNameOf(kind) + u' ' + quoted(to ? to->relativeFilePath(path) : path);
        if (tokens.accept(u"on"))
            step += u" on "_s + quoted(tokens.word());
    }
    return steps;
}

void applyStep(Table& table, const QString& step, const Progress& progress)
{
    try {
        StepRunner(table, step, IfAbsent::Fail).run(progress);
    } catch (const Error& error) {
        fail(error.kind(), tr("In the step “%1”: %2").arg(step, messageOf(error)));
    }
}

void repeatStep(Table& table, const QString& step)
{
    try {
        if (recodes(kindOfStep(step)))
            StepRunner(table, step, IfAbsent::Skip).run({});
    } catch (const Error&) {
        // If the model needs what this step would have made, it says so when it looks for its predictors.
    }
}

} // namespace nico
