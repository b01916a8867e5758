#include "core/table/steps/steps.h"

#include "core/base/text/text.h"
#include "core/numeric/summary.h"
#include "core/table/cell_values.h"
#include "core/table/readers/column_typing.h"
#include "core/table/readers/read_table.h"
#include "core/table/steps/combine.h"
#include "core/table/steps/condition.h"

namespace nico {
namespace {

class StepRunner {
public:
    StepRunner(Table& table, const QString& step, bool repeating)
        : m_table(table), m_words(step), m_repeating(repeating)
    {
    }

    void run(const Progress& progress)
    {
        switch (parseName<StepKind>(m_words.word())) {
        case StepKind::Stack:
            stackTables(m_table, readTable(m_words.word(), progress));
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
        }
        m_words.expectEnd();
    }

private:
    std::vector<Column*> columns()
    {
        std::vector<Column*> found;
        for (const QString& name : m_words.list())
            if (!m_repeating || m_table.find(name))
                found.push_back(&m_table.column(name));
        return found;
    }

    void addColumn(Column column)
    {
        if (m_table.find(column.name))
            fail(ErrorKind::BadInput, tr("There is a column \"%1\" already.").arg(column.name));
        m_table.columns.push_back(std::move(column));
    }

    void join(const Progress& progress)
    {
        const QString path = m_words.word();
        m_words.expect(u"on");
        joinTables(m_table, readTable(path, progress), m_words.word());
    }

    void filter()
    {
        const auto truths = evaluateCondition(m_words, m_table).rows;
        const auto kept = indicesWhere(m_table.rows(), [&](int row) { return truths[row] == 1; });
        if (kept.empty())
            fail(ErrorKind::BadInput, tr("No row meets the condition."));
        m_table = m_table.pickRows(kept);
    }

    void markMissing()
    {
        const QStringList codes = m_words.list();
        m_words.expect(u"in");
        for (Column* column : columns()) {

            for (const QString& code : codes)
                if (column->hasLabels() || isNumberCell(code.toStdString()))
                    if (const auto stored = storedValue(*column, code))
                        std::ranges::replace(column->values, *stored, missingValue);
            // Without a code such as "refused", what is left may be plain numbers.
            if (column->hasLabels() && column->codes.isEmpty())
                *column = retyped(*column, m_table.lines);
        }
    }

    void band()
    {
        const Column& source = m_table.column(m_words.word());
        source.requireNumbers();
        m_words.expect(u"at");
        std::vector<double> cuts;
        for (const QString& typed : m_words.list())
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
        banded.madeFrom = source.madeFrom;
        if (!m_words.takes(u"as")) {
            m_table.column(source.name) = std::move(banded);
            return;
        }
        banded.madeFrom << std::exchange(banded.name, m_words.word());
        addColumn(std::move(banded));
    }

    void merge()
    {
        const QStringList values = m_words.list();
        m_words.expect(u"in");
        Column& column = m_table.column(m_words.word());
        m_words.expect(u"into");
        const QString name = m_words.word();
        column = column.asCategories();
        const double merged = storedValue(Column{.type = ColumnType::Category, .labels = column.labels}, name)
                                  .value_or(sizeOf(column.labels));
        for (const QString& value : values) {
            const auto stored = storedValue(column, value);
            if (!stored && !m_repeating)
                fail(ErrorKind::BadInput, tr("Column \"%1\" has no value \"%2\". It has: %3.")
                                              .arg(column.name, value, column.labels.mid(0, 20).join(u", ")));
            std::ranges::replace(column.values, stored.value_or(merged), merged);
        }
        column.labels << name;
        column = column.asCategories();
    }

    void derive()
    {
        Column derived{m_words.word()};
        m_words.expect(u"=");
        Truths truths = evaluateCondition(m_words, m_table);
        derived.values = std::move(truths.rows);
        for (const QString& name : truths.columns)
            derived.madeFrom << name << m_table.column(name).madeFrom;
        addColumn(std::move(derived));
    }

    Table& m_table;
    Words m_words;
    bool m_repeating;
};

} // namespace

StepKind kindOfStep(const QString& step)
{
    return parseName<StepKind>(Words(step).word());
}

QStringList withFilesMoved(QStringList steps, const QDir& from, const std::optional<QDir>& to)
{
    for (QString& step : steps) {
        Words words(step);
        const auto kind = parseName<StepKind>(words.word());
        if (kind > StepKind::Join)
            continue;
        const QString path = QDir::cleanPath(from.absoluteFilePath(words.word()));
        step = qtNameOf(kind) + u' ' + quoted(to ? to->relativeFilePath(path) : path);
        if (words.takes(u"on"))
            step += u" on "_s + quoted(words.word());
    }
    return steps;
}

void applyStep(Table& table, const QString& step, const Progress& progress)
{
    try {
        StepRunner(table, step, false).run(progress);
    } catch (const Error& error) {
        fail(error.kind(), tr("In the step “%1”: %2").arg(step, messageOf(error)));
    }
}

void repeatStep(Table& table, const QString& step)
{
    try {
        if (recodes(kindOfStep(step)))
            StepRunner(table, step, true).run({});
    } catch (const Error&) {
        // If the model needs what this step would have made, it says so when it looks for its predictors.
    }
}

} // namespace nico
