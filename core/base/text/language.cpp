#include "core/base/text/language.h"

#include "core/base/text/text.h"

#include <QTranslator>

namespace nico {
namespace {

Language chosenLanguage = Language::English;
std::unique_ptr<QTranslator> catalogue;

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
    catalogue = language == Language::English ? nullptr : std::make_unique<QTranslator>();
    if (catalogue && !catalogue->load(u":/translations/%1.qm"_s.arg(qtNameOf(language))))
        fail(ErrorKind::Storage, u"This build lacks the translation \"%1\"."_s.arg(qtNameOf(language)));
}

Language currentLanguage()
{
    return chosenLanguage;
}

QString translationOf(const char* english)
{
    return catalogue ? catalogue->translate("", english) : QString();
}

} // namespace nico
