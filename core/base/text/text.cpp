#include "core/base/text/text.h"

#include "core/base/text/language.h"
#include <QLocale>

#include <cmath>

#include <charconv>

namespace nico {

namespace {

thread_local int languageless = 0;

} // namespace

QString tr(const char* text)
{
    const QString translated = languageless > 0 ? QString() : translationOf(text);
    return translated.isEmpty() ? QString::fromUtf8(text) : translated;
}

CLocaleScope::CLocaleScope()
{
    ++languageless;
}

CLocaleScope::~CLocaleScope()
{
    --languageless;
}

QLocale userLocale()
{
    return languageless > 0 ? QLocale::c() : QLocale();
}

void fail(ErrorKind kind, const QString& message)
{
    throw Error(kind, message.toStdString());
}

QString messageOf(const std::exception& error)
{
    // The code that knows no Qt throws in English.
    const auto* known = dynamic_cast<const Error*>(&error);
    return known && known->pattern() ? tr(known->pattern()).arg(toQt(known->detail())) : tr(error.what());
}

QString checkedText(const QString& text, const QString& field, int longest, bool required)
{
    QString trimmed = text.trimmed().normalized(QString::NormalizationForm_C);
    if (required && trimmed.isEmpty())
        fail(ErrorKind::BadInput, tr("%1 must be filled in.").arg(field));
    if (trimmed.size() > longest)
        fail(ErrorKind::BadInput, tr("%1 is longer than %2 characters.").arg(field, formatNumber(longest)));
    return trimmed;
}

QString folded(const QString& text)
{
    QString result = text.normalized(QString::NormalizationForm_KD).toCaseFolded().simplified();
    result.removeIf([](QChar character) { return character.unicode() >= 0x300 && character.unicode() <= 0x36F; });
    // The dotless i has no decomposition, yet its capital is the plain I.
    return result.replace(u'ı', u'i');
}

QString nameKey(const QString& text)
{
    return folded(text).removeIf([](QChar character) { return !character.isLetterOrNumber(); });
}

QString yesOrNo(bool yes)
{
    return yes ? tr("Yes") : tr("No");
}

std::optional<bool> parseYesNo(const QString& text)
{
    const QString word = nameKey(text);
    for (const bool yes : {true, false})
        if (word == nameKey(yesOrNo(yes)) || (yes ? u"yes y true 1"_s : u"no n false 0"_s).split(u' ').contains(word))
            return yes;
    return std::nullopt;
}

QString formatNumber(double value, int decimals)
{
    return std::isfinite(value) ? userLocale().toString(value, 'f', decimals) : u"–"_s;
}

QString formatPercent(double share, int decimals)
{
    return std::isfinite(share) ? tr("%1%").arg(formatNumber(100 * share, decimals)) : formatNumber(share);
}

QString formatEstimate(double value, double low, double high)
{
    return std::isfinite(low + high) ? tr("%1 (95% interval %2 to %3)")
                                           .arg(formatNumber(value, 2), formatNumber(low, 2), formatNumber(high, 2))
                                     : formatNumber(value, 2);
}

QString formatP(double p)
{
    return p < 0.001 ? u"p < "_s + formatNumber(0.001, 3) : u"p = "_s + formatNumber(p, 3);
}

QString plainNumber(double value, int digits)
{
    std::array<char, 32> text{};
    const char* end =
        std::to_chars(text.data(), text.data() + text.size(), value + 0.0, std::chars_format::general, digits).ptr;
    return std::isfinite(value) ? QString::fromLatin1(text.data(), end - text.data()) : QString();
}

} // namespace nico
