#include "ui/desk/preferences.h"

#include "core/base/system/colour_scheme.h"
#include "core/base/text/text.h"
#include "core/clinic/folder.h"
#include "ui/theme/theme.h"

#include <QApplication>
#include <QLibraryInfo>
#include <QPointer>
#include <QSettings>
#include <QTranslator>

namespace nico {
namespace {

QPointer<ColourScheme> desktopScheme;

/// Widgets' own `tr` names their class, and our catalogue has no contexts.
class OwnTranslator : public QTranslator {
public:
    using QTranslator::QTranslator;

    [[nodiscard]] bool isEmpty() const override { return false; }

    QString translate(const char* context, const char* text, const char*, int) const override
    {
        return QByteArrayView(context).startsWith("nico::") ? nico::tr(text) : QString();
    }
};

template <class Enum>
Enum storedChoice(const char* name)
{
    return fromName<Enum>(QSettings().value(name).toString().toStdString()).value_or(Enum{});
}

void applyChosenTheme()
{
    const ThemeChoice choice = chosenTheme();
    const bool isDark =
        choice == ThemeChoice::System ? desktopScheme && desktopScheme->isDark() : choice == ThemeChoice::Dark;
    theme::apply(isDark ? Appearance::Dark : Appearance::Light);
}

} // namespace

QString labelOf(ThemeChoice choice)
{
    return PerValue<ThemeChoice, QString>{{tr("Follow the system"), tr("Light theme"), tr("Dark theme")}}[choice];
}

ThemeChoice chosenTheme()
{
    return storedChoice<ThemeChoice>("theme");
}

void chooseTheme(ThemeChoice choice)
{
    QSettings().setValue("theme", qtNameOf(choice));
    applyChosenTheme();
}

Language chosenLanguage()
{
    return storedChoice<Language>("language");
}

void chooseLanguage(Language language)
{
    QSettings().setValue("language", qtNameOf(language));
}

QString usualClinic()
{
    const QString folder = QSettings().value("lastClinic").toString();
    return !folder.isEmpty() && holdsClinic(folder) ? folder : QString();
}

void setUsualClinic(const QString& folder)
{
    QSettings().setValue("lastClinic", folder);
}

void applyPreferences()
{
    setLanguage(chosenLanguage());
    if (chosenLanguage() != Language::English) {
        auto* qtsOwn = new QTranslator(qApp);
        if (qtsOwn->load(QLocale(), u"qtbase"_s, u"_"_s, QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
            QApplication::installTranslator(qtsOwn);
        QApplication::installTranslator(new OwnTranslator(qApp));
    }
    desktopScheme = new ColourScheme(qApp);
    QObject::connect(desktopScheme, &ColourScheme::changed, qApp, applyChosenTheme);
    applyChosenTheme();
}

} // namespace nico
