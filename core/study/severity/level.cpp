#include "core/study/severity/level.h"

#include "core/base/text/text.h"

namespace nico {

QString labelOf(Level level)
{
    return PerValue<Level, QString>{{tr("Non-smoker"), tr("Light"), tr("Moderate"), tr("Heavy")}}[level];
}

std::optional<Level> levelNamed(const QString& name)
{
    static const PerValue<Level, QString> words{
        {u"nonsmoker nonsmokers nonsmoking none never healthy control"_s, u"light low mild lightlyaddicted"_s,
         u"moderate medium moderatelyaddicted"_s, u"heavy high severe heavilyaddicted"_s}};
    for (const Level level : valuesOf<Level>())
        if (words[level].split(u' ').contains(nameKey(name)))
            return level;
    return std::nullopt;
}

Level Banding::levelOf(int total) const
{
    return total >= heavyFrom ? Level::Heavy : total >= moderateFrom ? Level::Moderate : Level::Light;
}

QString Banding::describe() const
{
    const auto range = [](int from, int to) {
        return from == to ? QString::number(from) : u"%1–%2"_s.arg(from).arg(to);
    };
    return tr("light %1, moderate %2, heavy %3")
        .arg(range(0, moderateFrom - 1), range(moderateFrom, heavyFrom - 1), range(heavyFrom, highestFtnd));
}

void Banding::check() const
{
    if (moderateFrom < 1 || heavyFrom <= moderateFrom || heavyFrom > highestFtnd)
        fail(ErrorKind::BadInput, tr("Moderate must start above 0, and heavy above moderate and at most at 10."));
}

} // namespace nico
