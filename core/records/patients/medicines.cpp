#include "core/records/patients/medicines.h"

#include "core/base/text/text.h"
#include "core/base/text/typed.h"

#include <QRegularExpression>

namespace nico {
namespace {

QStringList entriesOf(const QString& list)
{
    // A comma before a digit is a decimal one.
    static const QRegularExpression separator(uR"(\s*(;|,(?!\d))\s*)"_s);
    return list.split(separator, Qt::SkipEmptyParts);
}

QStringList without(QStringList entries, const QStringList& others)
{
    entries.removeIf([&](const QString& entry) { return others.contains(entry, Qt::CaseInsensitive); });
    return entries;
}

} // namespace

QString medicinesIn(const QString& typed)
{
    const QString word = nameKey(typed);
    return word.isEmpty() || word == u"none" || word == u"nil" || word == nameKey(tr("None")) ||
                   parseYesNo(word) == false
               ? QString()
               : typed.trimmed();
}

QStringList medicinesAdded(const QString& before, const QString& after)
{
    return without(entriesOf(after), entriesOf(before));
}

QString medicinesWith(const QString& list, const QStringList& entries)
{
    return (QStringList(list.isEmpty() ? 0 : 1, list) + without(entries, entriesOf(list))).join(u"; ");
}

} // namespace nico
