#include "core/table/readers/read_options.h"

#include "core/base/text/json_text.h"
#include "core/table/cell_values.h"

namespace nico {

bool ReadOptions::isMissingCode(const QString& text) const
{
    const auto numberIn = [](const QString& written) {
        return parseNumber(QString(written).replace(u',', u'.').toStdString(), '.');
    };
    return std::ranges::any_of(missingCodes, [&](const QString& code) {
        const auto number = numberIn(code);
        return number ? number == numberIn(text) : folded(code) == folded(text);
    });
}

ReadOptions ReadOptions::over(const ReadOptions& others) const
{
    Json json = others.toJson();
    json.update(toJson());
    return fromJson(json);
}

Json ReadOptions::toJson() const
{
    Json json = Json::object();
    const auto put = [&](const char* name, bool isSaid, const auto& value) {
        if (isSaid)
            json[name] = value;
    };
    put("sheet", !sheet.isEmpty(), sheet);
    put("header_line", headerLine.has_value(), headerLine);
    put("encoding", !encoding.isEmpty(), encoding);
    put("date_order", dateOrder.has_value(), nameOf(dateOrder.value_or(DateOrder())));
    put("decimal_comma", decimalMark.has_value(), decimalMark == ',');
    put("missing_codes", !missingCodes.isEmpty(), missingCodes);
    put("skips_bad_rows", skipsBadRows, true);
    return json;
}

ReadOptions ReadOptions::fromJson(const Json& json)
{
    ReadOptions options{.sheet = json.value("sheet", Json()).get<QString>(),
                        .encoding = json.value("encoding", Json()).get<QString>(),
                        .dateOrder = fromName<DateOrder>(json.value("date_order", "")),
                        .missingCodes = json.value("missing_codes", Json::array()).get<QStringList>(),
                        .skipsBadRows = json.value("skips_bad_rows", false)};
    if (json.contains("header_line"))
        options.headerLine = json["header_line"].get<int>();
    if (json.contains("decimal_comma"))
        options.decimalMark = json["decimal_comma"].get<bool>() ? ',' : '.';
    return options;
}

} // namespace nico
