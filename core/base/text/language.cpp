#include "core/base/text/language.h"

#include "core/base/text/text.h"

#include <QTranslator>

namespace nico {
namespace {

Language chosenLanguage = Language::English;

/// English has an empty one.
const QTranslator& catalogueOf(Language language)
{
    static const auto catalogues = [] {
        auto loaded = std::make_unique<PerValue<Language, QTranslator>>();
        for (const Language one : valuesOf<Language>())
            if (one != Language::English && !(*loaded)[one].load(u":/translations/%1.qm"_s.arg(qtNameOf(one))))
                fail(ErrorKind::Storage, u"This build lacks the translation \"%1\"."_s.arg(qtNameOf(one)));
        return loaded;
    }();
    return (*catalogues)[language];
}

} // namespace

QString labelOf(Language language)
{
    return PerValue<Language, QString>{{u"English"_s, u"Türkçe (model çevirisi)"_s, u"한국어 (모델 번역)"_s,
                                        u"Español (traducido por un modelo)"_s}}[language];
}

void setLanguage(Language language, const QLocale& home)
{
    const QLocale usual(language == Language::English ? u"en_GB"_s : qtNameOf(language));
    QLocale::setDefault(home.language() == usual.language() ? home : usual);
    chosenLanguage = language;
}

Language currentLanguage()
{
    return chosenLanguage;
}

QString translationOf(const char* english)
{
    return chosenLanguage == Language::English ? QString() : catalogueOf(chosenLanguage).translate("", english);
}

QStringList inEveryLanguage(const char* english)
{
    QStringList texts{toQt(english)};
    for (const Language language : valuesOf<Language>())
        if (const QString translated = catalogueOf(language).translate("", english); !translated.isEmpty())
            texts << translated;
    return texts;
}

} // namespace nico
