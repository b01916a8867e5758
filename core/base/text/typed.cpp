#include "core/base/text/typed.h"

#include "core/base/text/text.h"

#include <QLocale>
#include <QRegularExpression>

#include <cmath>

namespace nico {
namespace {

[[noreturn]] void refuseNumber(const QString& text, const NumberField& field)
{
    fail(ErrorKind::BadInput, (field.isInteger ? tr("%1: \"%2\" is not a whole number from %3 to %4.")
                                               : tr("%1: \"%2\" is not a number from %3 to %4."))
                                  .arg(field.name, text.left(40), typedText(field.lowest), typedText(field.highest)));
}

} // namespace

std::optional<double> parseTyped(const QString& text, const NumberField& field)
{
    // Three decimals could as well be a thousands group.
    static const QRegularExpression number(uR"(^(\d{1,9}|\d{0,9}[.,]\d{1,2})$)"_s);
    QString bare = folded(text);
    if (bare.isEmpty())
        return std::nullopt;
    if (bare.endsWith(folded(field.unit)))
        bare = bare.chopped(folded(field.unit).size()).trimmed();
    if (!bare.contains(number))
        refuseNumber(text, field);
    const double value = bare.replace(u',', u'.').toDouble();
    checkNumber(value, field);
    return value;
}

void checkNumber(std::optional<double> value, const NumberField& field)
{
    if (value &&
        !(*value >= field.lowest && *value <= field.highest && (!field.isInteger || *value == std::floor(*value))))
        refuseNumber(typedText(value), field);
}

QString typedText(std::optional<double> value, int digits)
{
    QLocale locale;
    locale.setNumberOptions(QLocale::OmitGroupSeparator);
    return value ? locale.toString(*value, 'g', digits) : QString();
}

} // namespace nico
