#include "core/store/rows/record_columns.h"

#include "core/base/text/json_text.h"

namespace nico {

QString answersAsJson(const Answers& answers)
{
    Json json = Json::object();
    for (const auto& [key, code] : answers)
        json[key.toStdString()] = code;
    return toQt(json.dump());
}

Answers answersFromJson(const QString& text)
{
    const Json json = Json::parse(text.toStdString());
    Answers answers;
    for (const auto& [key, code] : json.items())
        answers[toQt(key)] = code.get<QString>();
    return answers;
}

int dayFromIso(const QString& text)
{
    return dayNumber(QDate::fromString(text, Qt::ISODate));
}

} // namespace nico
