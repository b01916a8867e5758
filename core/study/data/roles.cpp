#include "core/study/data/roles.h"

#include "core/base/text/json_text.h"
#include "core/study/data/predictors.h"
#include "core/study/severity/inputs.h"

namespace nico {
namespace {

/// An input that a device gives only now and then would cost most of the rows.
constexpr double usualInputShare = 0.8;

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

Roles resolveRoles(const Table& table, const Preset& preset, Roles roles, QStringList& notes)
{
    if (roles.target.isEmpty() && !table.find(preset.outcome))
        fail(ErrorKind::WrongCall, tr("Choose the column that holds the outcome."));
    const Column& target = table.column(roles.target.isEmpty() ? preset.outcome : roles.target);
    roles.target = target.name;
    roles.imputes = roles.imputes.value_or(preset.imputes);
    if (roles.group.isEmpty()) {
        roles.group = repeatedPersonColumn(table, &target);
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
    for (const QString& name : roles.features)
        if (const QStringList codes = missingCodesIn(table.column(name)); !codes.isEmpty())
            notes << tr("\"%1\" is used as you chose, with what look like missing codes as numbers: %2.")
                         .arg(name, codes.join(u", "));
    if (roles.features.isEmpty()) {
        QStringList columns =
            roles.drop.isEmpty() && preset.gradesDependence ? usualVitalColumns(table) : QStringList();
        if (columns.isEmpty())
            for (const Column& column : table.columns)
                if (!taken.contains(column.name) && !roles.drop.contains(column.name))
                    columns << column.name;
        roles.features = defaultPredictors(table, columns, target, notes);
    }
    roles.features.removeIf([&](const QString& name) { return roles.drop.contains(name) || taken.contains(name); });
    roles.features.removeDuplicates();
    if (roles.features.isEmpty())
        fail(ErrorKind::BadInput, (QStringList{tr("No column is left to predict from.")} + notes).join(u' '));
    return roles;
}

} // namespace nico
