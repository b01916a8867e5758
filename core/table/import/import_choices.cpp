#include "core/table/import/import_choices.h"

#include "core/base/text/json_text.h"
#include "core/table/import/import_kind.h"
#include "core/table/table.h"

namespace nico {

ImportChoices ImportChoices::over(ImportChoices others) const
{
    QStringList spokenFor = ignored;
    for (const auto& [field, names] : columns)
        spokenFor << names;
    const auto isSpokenFor = [&](const QString& name) { return findName(spokenFor, name) >= 0; };
    others.ignored.removeIf(isSpokenFor);
    std::erase_if(others.columns, [&](const auto& chosen) { return std::ranges::any_of(chosen.second, isSpokenFor); });

    ImportChoices all = *this;
    all.reading = reading.over(others.reading);
    all.ignored << others.ignored;
    all.columns.merge(others.columns);
    all.settings.merge(others.settings);
    for (auto& [field, values] : others.meanings)
        all.meanings[field].merge(values);
    return all;
}

QString ImportChoices::toRemember(const ImportKind& kind) const
{
    ReadOptions lasting = reading;
    lasting.skipsBadRows = false;
    Json json = lasting.toJson();
    for (const auto& [field, names] : columns)
        json["columns"][field.toStdString()] = names;
    if (!ignored.isEmpty())
        json["ignored"] = ignored;
    for (const auto& [field, values] : meanings)
        for (const auto& [value, meaning] : values)
            json["meanings"][field.toStdString()][value.toStdString()] = meaning;
    // A person or a first day is one file's alone.
    for (const ImportSetting& setting : kind.settings)
        if (!setting.choices.empty() && settings.contains(setting.key))
            json["settings"][setting.key.toStdString()] = settings.at(setting.key);
    return json.empty() ? QString() : toQt(json.dump());
}

ImportChoices ImportChoices::fromRemembered(const QString& text)
{
    const Json json = Json::parse(text.toStdString());
    const Json columns = json.value("columns", Json::object()), meanings = json.value("meanings", Json::object()),
               settings = json.value("settings", Json::object());
    ImportChoices choices{.reading = ReadOptions::fromJson(json),
                          .ignored = json.value("ignored", Json::array()).get<QStringList>()};
    // A clinic of format 3 or older has one name, and no list.
    for (const auto& [field, names] : columns.items())
        choices.columns[toQt(field)] = names.is_array() ? names.get<QStringList>() : QStringList(names.get<QString>());
    for (const auto& [field, values] : meanings.items())
        for (const auto& [value, meaning] : values.items())
            choices.meanings[toQt(field)][toQt(value)] = meaning.get<QString>();
    for (const auto& [key, value] : settings.items())
        choices.settings[toQt(key)] = value.get<QString>();
    return choices;
}

} // namespace nico
