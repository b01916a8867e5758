#include "core/study/data/outcome_labels.h"

#include "core/base/text/text.h"

#include <QRegularExpression>

namespace nico {
namespace {

/// In lower case, with "NotQuit" and "not_quit" as two words.
QString asWords(QString label)
{
    static const QRegularExpression boundary(uR"((?<=\p{Ll})(?=\p{Lu})|[^\p{L}\d']+)"_s);
    return folded(label.replace(boundary, u" "_s));
}

bool isDenial(const QString& label)
{
    static const QRegularExpression denial(
        uR"(\b(no|n|not|non\w*|never|false|hayir|without|unable|unsuccessful|failed to|\w+n't)\b)"_s);
    return asWords(label).contains(denial);
}

/// 1 for not smoking, -1 for smoking, and 0 if the label says neither.
int abstinenceIn(const QString& label)
{
    static const QRegularExpression abstinent(
        uR"(quit|abstin|abstain|stop|ceas|cessat|succe|former|\bex ?smok|\bex$|free)"_s),
        smoking(u"smok|laps|fail|current|continu|still"_s);
    const QString words = asWords(label);
    const int meaning = words.contains(abstinent) ? 1 : -static_cast<int>(words.contains(smoking));
    return isDenial(label) ? -meaning : meaning;
}

} // namespace

int affirmingLabel(const QStringList& labels, Interest interest)
{
    // Surveys often code yes as 1 and no as 2, so 1 is the positive class either way.
    for (const QString& yes : u"1 yes y true si evet"_s.split(u' '))
        for (int label = 0; label < labels.size(); ++label)
            if (folded(labels[label]) == yes)
                return label;
    if (labels.size() != 2)
        return -1;
    if (const int first = abstinenceIn(labels[0]), second = abstinenceIn(labels[1]); first != second)
        return (first > second) == (interest == Interest::Abstinence) ? 0 : 1;
    if (isDenial(labels[0]) != isDenial(labels[1]))
        return isDenial(labels[0]) ? 1 : 0;
    return -1;
}

int labelMeaning(Interest interest, const QString& heading, const QStringList& labels)
{
    const bool asksTheOpposite = interest == Interest::Abstinence && abstinenceIn(heading) < 0;
    if (labels == QStringList{u"0"_s})
        return asksTheOpposite ? 0 : 1;
    const int yes = affirmingLabel(labels, interest);
    return asksTheOpposite && yes >= 0 && labels.size() == 2 && abstinenceIn(labels[yes]) == 0 ? 1 - yes : yes;
}

bool saysNotFollowedUp(const QString& label)
{
    static const QRegularExpression lost(uR"(\b(lost|ltfu?|missing|unknown|withdr\w+|drop\w*|no contact)\b)"_s);
    return asWords(label).contains(lost);
}

QString labelOfValue(const QString& column, const QString& value)
{
    bool isNumber = false;
    value.toDouble(&isNumber);
    return isNumber ? u"%1 = %2"_s.arg(column, value) : value;
}

} // namespace nico
