#pragma once

#include "core/base/error.h"
#include "core/base/names.h"

#include <QLocale>
#include <QStringList>

#include <string_view>

namespace nico {

using namespace Qt::StringLiterals;

/// Text for the user, in their language. One English text has one translation, wherever it stands.
QString tr(const char* text);

/// While one exists, this thread's text is English and its numbers and dates are in no locale, as files want them.
class CLocaleScope {
public:
    CLocaleScope();
    ~CLocaleScope();
    Q_DISABLE_COPY_MOVE(CLocaleScope)
};

/// For numbers and dates that the user reads.
QLocale userLocale();

[[noreturn]] void fail(ErrorKind kind, const QString& message);
QString messageOf(const std::exception& error);

inline QString toQt(std::string_view text)
{
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
}

template <class Enum>
QString qtNameOf(Enum value)
{
    return toQt(nameOf(value));
}

template <class Enum>
QStringList allNamesOf()
{
    QStringList names;
    for (const Enum value : valuesOf<Enum>())
        names << qtNameOf(value);
    return names;
}

template <class Enum>
QStringList allLabelsOf()
{
    QStringList labels;
    for (const Enum value : valuesOf<Enum>())
        labels << labelOf(value);
    return labels;
}

/// The value with this name, in any letter case. Throws an error that lists the names.
template <class Enum>
Enum parseName(const QString& name, ErrorKind kind = ErrorKind::WrongCall)
{
    if (const auto value = fromName<Enum>(name.trimmed().toLower().toStdString()))
        return *value;
    fail(kind, tr("\"%1\" is not one of: %2.").arg(name, allNamesOf<Enum>().join(u", ")));
}

inline constexpr int longestLine = 200;
inline constexpr int longestNote = 2000;

/// The text trimmed. Throws if it is too long, or empty though required. `field` names it for the user.
QString checkedText(const QString& text, const QString& field, int longest, bool required = true);

/// For comparing what people type: no letter case, no accents, single spaces.
QString folded(const QString& text);

/// The same with letters and digits alone, for column names.
QString nameKey(const QString& text);

QString yesOrNo(bool yes);
/// Also takes y, n, true, false, 1 and 0. Empty for anything else.
std::optional<bool> parseYesNo(const QString& text);

/// Text for the user; a missing value is a dash.
QString formatNumber(double value, int decimals = 0);
QString formatPercent(double share, int decimals = 0);
/// "0.63 (95% interval 0.60 to 0.65)", or without an interval just the value.
QString formatEstimate(double value, double low, double high);
/// "p = 0.012" or "p < 0.001".
QString formatP(double p);

/// Text for a file, in no locale; a missing value is empty.
QString plainNumber(double value, int digits = 7);

} // namespace nico
