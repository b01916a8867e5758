#include "core/table/readers/read_table.h"

#include "core/base/system/files.h"
#include "core/base/text/text.h"
#include "core/table/readers/column_typing.h"
#include "core/table/readers/csv.h"
#include "core/table/readers/statistics_file.h"
#include "core/table/readers/workbook.h"

#include <QFileInfo>

namespace nico {
namespace {

Table readWorkbook(const QByteArray& bytes, const QString& wanted, const Progress& progress, CellText text)
{
    const WorkbookArchive archive(bytes);
    const auto sheets =
        archive.has(u"content.xml"_s) ? readOdsSheets(archive, progress) : readXlsxSheets(archive, progress);
    if (sheets.empty())
        fail(ErrorKind::BadInput, tr("It is a zip file, but no xlsx or ods workbook. Unpack it first."));
    QStringList names;
    for (const Sheet& sheet : sheets)
        if (sheet.cells.rows() > 0)
            names << sheet.name;
    const auto chosen =
        wanted.isEmpty()
            ? std::ranges::max_element(sheets, {}, [](const Sheet& sheet) { return sheet.cells.size(); })
            : std::ranges::find(sheets, folded(wanted), [](const Sheet& sheet) { return folded(sheet.name); });
    if (chosen == sheets.end())
        fail(ErrorKind::BadInput, tr("There is no sheet \"%1\". The sheets are: %2.").arg(wanted, names.join(u", ")));
    Table table = tableFromCells(chosen->cells, progress, text);
    table.sheets = names;
    table.sheet = chosen->name;
    if (names.size() > 1 && wanted.isEmpty())
        table.notes << tr("Of the sheets %1, the largest was read: \"%2\".").arg(names.join(u", "), chosen->name);
    return table;
}

} // namespace

Table readTable(const QString& path, const Progress& progress, const QString& sheet, CellText text)
try {
    constexpr QByteArrayView zipSignature = "PK\x03\x04", oleSignature = "\xD0\xCF\x11\xE0";
    const QByteArray bytes = readFile(path);
    try {
        if (auto table = readStatisticsFile(path, progress))
            return std::move(*table);
        if (bytes.startsWith(zipSignature))
            return readWorkbook(bytes, sheet, progress, text);
        if (bytes.startsWith(oleSignature))
            fail(ErrorKind::BadInput,
                 tr("It is an old or password-protected Excel file. Save it as xlsx or CSV, with no password."));
        return tableFromCells(readCsvCells(bytes, progress.part(0, 0.6)), progress.part(0.6, 1), text);
    } catch (const Error& error) {
        failInFile(path, error);
    }
} catch (const std::bad_alloc&) {
    failInFile(path, Error(ErrorKind::BadInput, tr("There is not enough free memory to read it.").toStdString()));
}

void failInFile(const QString& path, const Error& error)
{
    fail(error.kind(), u"%1: %2"_s.arg(QFileInfo(path).fileName(), messageOf(error)));
}

QString tableFileFilter()
{
    return tr("Tables") + u" (*.csv *.tsv *.txt *.xlsx *.ods *.sav *.zsav *.por *.dta *.sas7bdat *.xpt *.XPT)"_s;
}

} // namespace nico
