#include "core/table/import/import_report.h"

#include <QRegularExpression>

namespace nico {
namespace {

QString firstOf(const QStringList& items)
{
    constexpr int most = 40;
    return items.mid(0, most).join(u", ") + (items.size() > most ? u", …"_s : QString());
}

} // namespace

QStringList ImportReport::doubtsThatAre(ImportField::Weight weight) const
{
    QStringList texts;
    for (const ImportDoubt& doubt : doubts)
        if (doubt.weight == weight)
            texts << doubt.text;
    return texts;
}

QStringList ImportReport::describe(const ImportKind& kind) const
{
    QStringList taken, leftOut, lines;
    for (const ColumnUse& column : columns)
        (column.field.isEmpty() ? leftOut << column.name : taken << u"%1=%2"_s.arg(column.field, column.name));
    if (!taken.isEmpty())
        lines << tr("Columns taken: %1.").arg(firstOf(taken));
    if (!leftOut.isEmpty())
        lines << tr("Columns left out: %1.").arg(firstOf(leftOut));
    for (const ImportField& field : kind.fields) {
        QStringList meanings;
        for (const CodedValue& value : values)
            if (value.field == field.key && !value.meaning.isEmpty() && folded(value.written) != value.meaning)
                meanings << u"%1=%2"_s.arg(value.written, value.meaning);
        if (!meanings.isEmpty())
            lines << tr("Values of %1: %2.").arg(field.key, firstOf(meanings));
    }
    return lines + notes + doubtsThatAre(ImportField::Weight::Minor);
}

QString ImportReport::question(const ImportKind& kind) const
{
    QStringList lines = doubtsThatAre(ImportField::Weight::Useful);
    if (!problems.empty() && kind.badRows == ImportKind::BadRows::Asked)
        lines << tr("Rows that cannot be read, and would be left out: %1.").arg(formatNumber(sizeOf(problems)));
    return lines.join(u'\n');
}

QString withoutOptions(const QString& text)
{
    static const QRegularExpression options(uR"( ?\(--.*\))"_s);
    return QString(text).remove(options);
}

QString asArgument(const QString& text)
{
    static const QRegularExpression plain(uR"(^[\w.-]+$)"_s);
    return text.contains(plain) ? text : u'\'' + QString(text).replace(u'\'', uR"('\'')"_s) + u'\'';
}

} // namespace nico
