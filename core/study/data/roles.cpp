#include "core/study/data/roles.h"

#include "core/base/text/json_text.h"
#include "core/study/severity/inputs.h"

#include <QRegularExpression>

namespace nico {
namespace {

/// An input that a device gives only now and then would cost most of the rows.
constexpr double usualInputShare = 0.8;

bool matches(const QString& columnName, const QString& pattern)
{
    return QRegularExpression(QRegularExpression::anchoredPattern(pattern)).match(nameKey(columnName)).hasMatch();
}

int distinctValues(const Column& column)
{
    return distinctIn(sortedValues(column.values));
}

/// Row numbers under any name, as pandas and R write them.
bool isRowIndex(const Column& column)
{
    constexpr size_t tooLongForChance = 20;
    return column.type == ColumnType::Number && column.values.size() >= tooLongForChance &&
           std::ranges::adjacent_find(
               column.values, [](double a, double b) { return !(b > a) || b != std::floor(b); }) == column.values.end();
}

/// A column of names or codes under any heading: many values that repeat, each nearly always with one outcome.
QString impliedPersonColumn(const Table& table, const Column& target)
{
    constexpr int manyValues = 20, tooManyForChance = 30;
    for (const Column& column : table.columns) {
        if ((!column.hasLabels() && !isIdName(column.name)) || column.missingCount() > 0 ||
            distinctValues(column) <= manyValues)
            continue;
        std::map<double, double> outcomes, shares;
        int repeats = 0, conflicts = 0;
        for (int row = 0; row < table.rows(); ++row) {
            if (std::isnan(target.values[row]))
                continue;
            const auto [first, isNew] = outcomes.try_emplace(column.values[row], target.values[row]);
            if (!isNew) {
                ++repeats;
                if (first->second != target.values[row])
                    ++conflicts;
            }
            shares[target.values[row]] += 1.0 / table.rows();
        }
        double chanceAgreement = 0;
        for (const auto& [outcome, share] : shares)
            chanceAgreement += share * share;
        if (repeats >= tooManyForChance && conflicts < 0.05 * repeats * (1 - chanceAgreement))
            return column.name;
    }
    return {};
}

QStringList defaultPredictors(const Table& table, const Column& target, const QStringList& excluded, QStringList& notes)
{
    QStringList predictors, passedOver;
    for (const Column& column : table.columns) {
        if (excluded.contains(column.name))
            continue;
        // A column with a problem stays in, so that the problem is reported and not silently avoided.
        const bool usable = column.type == ColumnType::Number || column.type == ColumnType::Category ||
                            (column.type == ColumnType::Text && !column.problem.isEmpty());
        const bool wanted = usable && !isIdName(column.name) && !isRowIndex(column) && distinctValues(column) > 1 &&
                            !target.derivedFrom.contains(column.name);
        (wanted ? predictors : passedOver) << column.name;
    }
    if (!passedOver.isEmpty())
        notes << tr("Not used as predictors, being ids, dates, free text, constant or part of the outcome: %1.")
                     .arg(passedOver.join(u", "));
    return predictors;
}

QStringList usualVitalColumns(const Table& table)
{
    QStringList names;
    for (const Input input : valuesOf<Input>())
        if (const Column* column = columnFor(table, input);
            column && input <= Input::Rmssd && column->missingCount() <= (1 - usualInputShare) * table.rows())
            names << column->name;
    return names;
}

} // namespace

Json Roles::toJson() const
{
    return {{"target", target},           {"positive", orNullText(positive)},
            {"group", orNullText(group)}, {"session", orNullText(session)},
            {"features", features},       {"drop", drop},
            {"imputes", imputes},         {"allow_leaks", allowLeaks}};
}

Roles Roles::fromJson(const Json& json)
{
    const auto text = [&](const char* key) { return json.at(key).get<QString>(); };
    const Json& imputes = json.at("imputes");
    return {.target = text("target"),
            .positive = text("positive"),
            .group = text("group"),
            .session = text("session"),
            .features = json.at("features").get<QStringList>(),
            .drop = json.at("drop").get<QStringList>(),
            .imputes = imputes.is_null() ? std::nullopt : std::optional(imputes.get<bool>()),
            .allowLeaks = json.at("allow_leaks")};
}

bool isPersonName(const QString& columnName)
{
    return matches(columnName, u"(patient|person|subject|participant|respondent)(id|no|nr|number|code)?|"
                               "(record|case|study|p|subj|user)?id|seqn|mrn"_s);
}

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
    if (roles.target.isEmpty() && !table.find(preset.outcome))
        fail(ErrorKind::WrongCall, tr("Choose the column that holds the outcome."));
    const Column& target = table.column(roles.target.isEmpty() ? preset.outcome : roles.target);
    roles.target = target.name;
    roles.imputes = roles.imputes.value_or(preset.imputes);
    if (roles.group.isEmpty()) {
        roles.group = repeatedPersonColumn(table);
        if (roles.group.isEmpty())
            roles.group = impliedPersonColumn(table, target);
        if (!roles.group.isEmpty())
            notes << tr("Rows repeat people, so they are grouped by the column \"%1\".").arg(roles.group);
    }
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
    if (roles.features.isEmpty())
        roles.features = defaultPredictors(table, target, taken + roles.drop, notes);
    roles.features.removeIf([&](const QString& name) { return roles.drop.contains(name) || taken.contains(name); });
    roles.features.removeDuplicates();
    if (roles.features.isEmpty())
        fail(ErrorKind::BadInput, tr("No column is left to predict from."));
    return roles;
}

} // namespace nico
