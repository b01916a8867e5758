#include "core/study/roles.h"

#include "core/study/inputs.h"
#include "core/text/text.h"

#include <QRegularExpression>

#include <set>

namespace nico {
namespace {

/// An input that a device gives only now and then would cost most of the rows.
constexpr double usualInputShare = 0.8;

bool matches(const QString& columnName, const QString& pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(nameKey(columnName)).hasMatch();
}

bool isPersonName(const QString& columnName)
{
    return matches(columnName, u"(patient|person|subject|participant|respondent)(id|no|nr|number|code)?|"
                               "(record|case|study|p|subj|user)?id|seqn|mrn"_s);
}

int distinctValues(const Column& column)
{
    std::vector<double> values = column.values;
    std::erase_if(values, [](double value) { return std::isnan(value); });
    std::ranges::sort(values);
    return sizeOf(values) - sizeOf(std::ranges::unique(values));
}

/// Row numbers under any name, as pandas and R write them.
bool countsRows(const Column& column)
{
    constexpr size_t tooLongForChance = 20;
    return column.type == ColumnType::Number && column.values.size() >= tooLongForChance &&
           std::ranges::adjacent_find(
               column.values, [](double a, double b) { return !(b > a) || b != std::floor(b); }) == column.values.end();
}

QStringList usualVitalColumns(const Table& table)
{
    QStringList names;
    for (const Input input : valuesOf<Input>())
        if (const Column* column = columnFor(table, input);
            column && column->missingCount() <= (1 - usualInputShare) * table.rows())
            names << column->name;
    return names;
}

} // namespace

bool isIdName(const QString& columnName)
{
    static const QRegularExpression endsInId(uR"([\W_][iI][dD]$|[a-z]I[dD]$|^[iI][dD][\W_])"_s);
    return isPersonName(columnName) || endsInId.match(columnName).hasMatch() ||
           matches(columnName, u"session(id)?|index|row"_s);
}

QString repeatedPersonColumn(const Table& table)
{
    for (const Column& column : table.columns)
        if (isPersonName(column.name) && distinctValues(column) < table.rows() - column.missingCount())
            return column.name;
    return {};
}

QString sessionColumn(const Table& table)
{
    const Column* column = table.find(u"session"_s) ? table.find(u"session"_s) : table.find(u"session_id"_s);
    return column ? column->name : QString();
}

Roles resolveRoles(const Table& table, const Preset& preset, Roles roles, QStringList& notes)
{
    if (roles.target.isEmpty() && !(preset.gradesDependence && table.find(u"level"_s)))
        fail(ErrorKind::WrongCall, tr("Choose the column that holds the outcome."));
    roles.target = table.column(roles.target.isEmpty() ? u"level"_s : roles.target).name;
    if (roles.group.isEmpty() && !(roles.group = repeatedPersonColumn(table)).isEmpty())
        notes << tr("Rows repeat people, so they are grouped by the column \"%1\".").arg(roles.group);
    if (roles.session.isEmpty() && !roles.group.isEmpty())
        roles.session = sessionColumn(table);
    if (roles.group.isEmpty() && !roles.session.isEmpty())
        fail(ErrorKind::WrongCall, tr("Sessions belong to people: choose the column that names the person too."));
    for (QString* name : {&roles.group, &roles.session})
        if (!name->isEmpty())
            *name = table.column(*name).name;
    for (QStringList* names : {&roles.features, &roles.drop})
        for (QString& name : *names)
            name = table.column(name).name;

    const QStringList taken{roles.target, roles.group, roles.session};
    for (const QString& name : roles.features)
        if (taken.contains(name))
            fail(ErrorKind::WrongCall,
                 tr("\"%1\" is the outcome, the person or the session, so it cannot be a predictor.").arg(name));
    if (roles.features.isEmpty() && roles.drop.isEmpty() && preset.gradesDependence)
        roles.features = usualVitalColumns(table);
    if (roles.features.isEmpty()) {
        QStringList passedOver;
        for (const Column& column : table.columns) {
            if (taken.contains(column.name) || roles.drop.contains(column.name))
                continue;
            // A column with a problem stays in, so that the problem is reported and not silently avoided.
            const bool usable = column.type == ColumnType::Number || column.type == ColumnType::Category ||
                                (column.type == ColumnType::Text && !column.problem.isEmpty());
            const bool wanted =
                usable && !isIdName(column.name) && !countsRows(column) && column.missingCount() < table.rows();
            (wanted ? roles.features : passedOver) << column.name;
        }
        if (!passedOver.isEmpty())
            notes << tr("Ids, dates, free text and empty columns are not predictors: %1.").arg(passedOver.join(u", "));
    }
    roles.features.removeIf([&](const QString& name) { return roles.drop.contains(name) || taken.contains(name); });
    roles.features.removeDuplicates();
    if (roles.features.isEmpty())
        fail(ErrorKind::BadInput, tr("No column is left to predict from."));
    return roles;
}

} // namespace nico
