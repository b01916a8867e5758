#include "core/text/text.h"

#include <QCoreApplication>
#include <QLocale>

#include <cmath>

namespace nico {

QString tr(const char* text)
{
    return QCoreApplication::translate("nico", text);
}

void fail(ErrorKind kind, const QString& message)
{
    throw Error(kind, message.toStdString());
}

QString messageOf(const std::exception& error)
{
    return QString::fromUtf8(error.what());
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

QString formatNumber(double value, int decimals)
{
    return std::isfinite(value) ? QLocale().toString(value, 'f', decimals) : u"–"_s;
}

QString formatPercent(double share, int decimals)
{
    return std::isfinite(share) ? tr("%1%").arg(formatNumber(100 * share, decimals)) : formatNumber(share);
}

QString formatP(double p)
{
    return p < 0.001 ? u"p < "_s + formatNumber(0.001, 3) : u"p = "_s + formatNumber(p, 3);
}

QString plainNumber(double value, int digits)
{
    return std::isfinite(value) ? QString::number(value, 'g', digits) : QString();
}

} // namespace nico
