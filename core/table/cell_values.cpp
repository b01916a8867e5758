#include "core/table/cell_values.h"

#include "core/base/text/text.h"

#include <QRegularExpression>

#include <charconv>
#include <cmath>

namespace nico {
namespace {

std::optional<double> parsePlain(std::string_view text)
{
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

QRegularExpression numberPattern(const QString& decimalMark, const QString& groupMark)
{
    return QRegularExpression(
        uR"(^[-+]?([1-9]\d{0,2}([%2 '’]\d{3})+|\d*)([%1]\d*)?([eE][-+]?\d+)?$)"_s.arg(decimalMark, groupMark));
}

} // namespace

bool isMissingCell(std::string_view text)
{
    if (text.empty())
        return true;
    constexpr size_t maxMarkerBytes = 8;
    if (text.size() > maxMarkerBytes || (text.front() >= '0' && text.front() <= '9'))
        return false;
    static constexpr std::array missingMarkers{"na",      "n/a",     "n.a.",  "nan",    "null",  "<na>",  ".",
                                               "-",       "--",      "---",   "–",      "—",     "?",     "#n/a",
                                               "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"};
    const auto lower = [](char letter) { return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter; };
    return std::ranges::any_of(missingMarkers,
                               [&](std::string_view marker) { return std::ranges::equal(text, marker, {}, lower); });
}

std::optional<double> parseNumber(std::string_view text, char decimalMark)
{
    if (decimalMark == '.' || text.find('.') == std::string_view::npos)
        if (const auto value = parsePlain(text))
            return value;
    constexpr size_t maxNumberBytes = 64;
    if (text.empty() || text.size() > maxNumberBytes || (text.front() >= 'A' && text.front() <= 'z'))
        return std::nullopt;

    static const QRegularExpression withPoint = numberPattern(u"."_s, u","_s),
                                    withComma = numberPattern(u","_s, u"."_s);
    QString written = toQt(text).normalized(QString::NormalizationForm_KC).replace(u'−', u'-');
    if (!(decimalMark == '.' ? withPoint : withComma).match(written).hasMatch())
        return std::nullopt;
    written.removeIf([&](QChar mark) { return mark != QLatin1Char(decimalMark) && u".,+ '’"_s.contains(mark); });
    return parsePlain(written.replace(u',', u'.').toStdString());
}

bool isNumberCell(std::string_view text)
{
    return parseNumber(text, '.') || parseNumber(text, ',');
}

} // namespace nico
