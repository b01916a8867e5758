#include "core/table/import/import_kind.h"

#include "core/table/vocabulary.h"

namespace nico {

std::vector<Meaning> noAndYes()
{
    // Translators: how a spreadsheet says no, and yes.
    return {{u"no"_s, tr("No"), QT_TR_NOOP("no, n, false, 0, not detected, declined, refused")},
            {u"yes"_s, tr("Yes"), QT_TR_NOOP("yes, y, true, 1, detected, given")}};
}

const ImportField& ImportKind::field(const QString& key) const
{
    QStringList keys;
    for (const ImportField& one : fields)
        if (nameKey(keys.emplace_back(one.key)) == nameKey(key))
            return one;
    for (const ImportField& one : fields)
        if (!one.is(ImportField::NeverGuessed) && Vocabulary(one.headings).covers(key) &&
            (!one.allowsHeading || one.allowsHeading(key)))
            return one;
    fail(ErrorKind::WrongCall, tr("\"%1\" is not one of: %2.").arg(key, keys.join(u", ")));
}

} // namespace nico
