#include "core/records/patients/duplicates.h"

#include "core/base/sequence.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"

#include <QRegularExpression>

#include <set>

namespace nico {

QString PatientEntry::describe() const
{
    return tr("%1, born %2, ID %3").arg(name, formatDate(born), code);
}

QStringList nameParts(const QString& name)
{
    static const QRegularExpression gaps(uR"([\s,.\-]+)"_s);
    QStringList parts = folded(name).split(gaps, Qt::SkipEmptyParts);
    parts.sort();
    return parts;
}

bool mayBeSamePerson(const QString& name, QDate born, const QString& otherName, QDate otherBorn)
{
    const int sameFields =
        (born.year() == otherBorn.year()) + (born.month() == otherBorn.month()) + (born.day() == otherBorn.day());
    const bool similarDate = sameFields >= 2 || born == QDate(otherBorn.year(), otherBorn.day(), otherBorn.month());
    if (!similarDate)
        return false;
    const QStringList parts = nameParts(name), otherParts = nameParts(otherName);
    if (born != otherBorn)
        return parts == otherParts;
    return parts.join(u"") == otherParts.join(u"") || nameKey(name) == nameKey(otherName) ||
           std::ranges::any_of(parts,
                               [&](const QString& part) { return part.size() > 1 && otherParts.contains(part); });
}

std::vector<DuplicatePair> duplicatePairs(const std::vector<PatientEntry>& patients)
{
    // Two records of one person share the birth date or the words of the name, so only those are compared.
    std::map<QString, std::vector<int>> alike;
    for (int i = 0; i < sizeOf(patients); ++i)
        for (const QString& key : {patients[i].born.toString(Qt::ISODate), nameParts(patients[i].name).join(u' ')})
            alike[key].push_back(i);

    std::set<std::pair<int, int>> found;
    for (const auto& [key, members] : alike)
        for (auto a = members.begin(); a != members.end(); ++a)
            for (auto b = std::next(a); b != members.end(); ++b)
                if (mayBeSamePerson(patients[*a].name, patients[*a].born, patients[*b].name, patients[*b].born))
                    found.emplace(*a, *b);

    std::vector<DuplicatePair> pairs;
    pairs.reserve(found.size());
    for (const auto& [a, b] : found)
        pairs.emplace_back(patients[a], patients[b]);
    return pairs;
}

} // namespace nico
