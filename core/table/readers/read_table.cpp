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

CellTable readWorkbook(const QByteArray& bytes, const ReadOptions& options, const Progress& progress)
{
    const WorkbookArchive archive(bytes);
    auto sheets = archive.has(u"content.xml"_s) ? readOdsSheets(archive, progress) : readXlsxSheets(archive, progress);
    if (sheets.empty())
        fail(ErrorKind::BadInput, tr("It is a zip file, but no xlsx or ods workbook. Unpack it first."));
    QStringList names;
    for (const Sheet& sheet : sheets)
        if (sheet.cells.rows() > 0)
            names << sheet.name;
    const QString& wanted = options.sheet;
    const auto cellsShown = [](const Sheet& sheet) { return sheet.isHidden ? 0 : sheet.cells.size(); };
    const auto chosen = wanted.isEmpty() ? std::ranges::max_element(sheets, {}, cellsShown)
                                         : std::ranges::find(sheets, folded(wanted),
                                                             [](const Sheet& sheet) { return folded(sheet.name); });
    if (chosen == sheets.end())
        fail(ErrorKind::BadInput, tr("There is no sheet \"%1\". The sheets are: %2.").arg(wanted, names.join(u", ")));
    CellTable table = CellTable::in(std::move(chosen->cells), options.headerLine);
    table.sheets = names;
    table.sheet = chosen->name;
    for (const Sheet& other : sheets)
        if (wanted.isEmpty() && &other != &*chosen && !other.isHidden && table.sharesHeadingsWith(other.cells))
            table.likeSheets << other.name;
    if (names.size() > 1 && wanted.isEmpty())
        table.notes << tr("Of the sheets %1, the largest that is not hidden was read: \"%2\".")
                           .arg(names.join(u", "), chosen->name);
    return table;
}

CellTable cellsIn(const QByteArray& bytes, const ReadOptions& options, const Progress& progress)
{
    constexpr QByteArrayView zipSignature = "PK\x03\x04", oleSignature = "\xD0\xCF\x11\xE0";
    if (bytes.startsWith(oleSignature))
        fail(ErrorKind::BadInput,
             tr("It is an old or password-protected Excel file. Save it as xlsx or CSV, with no password."));
    return bytes.startsWith(zipSignature)
               ? readWorkbook(bytes, options, progress)
               : CellTable::in(readCsvCells(bytes, progress, options.encoding), options.headerLine);
}

CellTable cellsOf(const Table& table)
{
    CellTable cells{.names = table.names(), .columns = indices(sizeOf(table.columns)), .notes = table.notes};
    for (int row = 0; row < table.rows(); ++row) {
        for (const Column& column : table.columns)
            cells.grid.addCell(
                (column.type == ColumnType::Number ? unambiguousNumber(column.textAt(row)) : column.textAt(row))
                    .toStdString());
        cells.grid.endRow(table.lines[row]);
    }
    cells.rows = indices(cells.grid.rows());
    return cells;
}

template <class Read>
auto readingFile(const QString& path, const Read& read)
try {
    const QByteArray bytes = readFile(path);
    try {
        return read(bytes);
    } catch (const Error& error) {
        failInFile(path, error);
    }
} catch (const std::bad_alloc&) {
    failInFile(path, Error(ErrorKind::BadInput, tr("There is not enough free memory to read it.").toStdString()));
}

} // namespace

Table readTable(const QString& path, const Progress& progress, const ReadOptions& options)
{
    return readingFile(path, [&](const QByteArray& bytes) {
        auto table = readStatisticsFile(path, progress);
        if (!table)
            return typedTable(cellsIn(bytes, options, progress.part(0, 0.6)), options, progress.part(0.6, 1));
        applyMissingCodes(*table, options);
        return std::move(*table);
    });
}

CellTable readCellTable(const QString& path, const Progress& progress, const ReadOptions& options)
{
    return readingFile(path, [&](const QByteArray& bytes) {
        const auto table = readStatisticsFile(path, progress);
        return table ? cellsOf(*table) : cellsIn(bytes, options, progress);
    });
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
