#include "core/table/read_table.h"

#include "core/table/column_typing.h"
#include "core/table/csv.h"
#include "core/text/files.h"
#include "core/text/text.h"

#include <QFileInfo>

namespace nico {

Table readTable(const QString& path, const Progress& progress)
{
    const QByteArray bytes = readFile(path);
    try {
        return tableFromCells(readCsvCells(bytes, progress.part(0, 0.6)), progress.part(0.6, 1));
    } catch (const Error& error) {
        fail(error.kind(), u"%1: %2"_s.arg(QFileInfo(path).fileName(), messageOf(error)));
    }
}

} // namespace nico
