#include "core/table/xlsx_writer.h"

#include "core/base/sequence.h"
#include "core/text/files.h"
#include "core/text/text.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QTemporaryDir>

#include <xlsxwriter.h>

namespace nico {

void writeXlsx(const QString& path, const std::vector<SheetToWrite>& sheets)
{
    // The library puts cell text into temporary files, so they stay in a private folder beside the export.
    const QTemporaryDir staging(QFileInfo(path).absolutePath() + u"/.export"_s);
    if (!staging.isValid())
        fail(ErrorKind::Storage, tr("Cannot write %1: %2.").arg(path, staging.errorString()));
    QByteArray folder = QFile::encodeName(staging.path());
    lxw_workbook_options options{};
    options.tmpdir = folder.data();
    lxw_workbook* workbook = workbook_new_opt((folder + "/book.xlsx").constData(), &options);
    if (!workbook)
        throw std::bad_alloc();
    lxw_format* bold = workbook_add_format(workbook);
    format_set_bold(bold);
    static const QRegularExpression forbidden(uR"([\[\]:*?/\\'])"_s),
        number(uR"(^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d+)?$)"_s);
    int problems = 0;
    for (int s = 0; s < sizeOf(sheets); ++s) {
        const QString name = u"%1 %2"_s.arg(s + 1).arg(sheets[s].name).replace(forbidden, u" "_s).left(31);
        lxw_worksheet* sheet = workbook_add_worksheet(workbook, name.toUtf8().constData());
        problems += !sheet || worksheet_set_column(sheet, 0, 0, 32, nullptr) != LXW_NO_ERROR;
        for (int r = 0; sheet && r < sizeOf(sheets[s].rows); ++r) {
            for (int c = 0; c < sheets[s].rows[r].size(); ++c) {
                const QString& cell = sheets[s].rows[r][c];
                problems +=
                    (r > 0 && cell.contains(number) ? worksheet_write_number(sheet, r, c, cell.toDouble(), nullptr)
                                                    : worksheet_write_string(sheet, r, c, cell.toUtf8().constData(),
                                                                             r == 0 ? bold : nullptr)) != LXW_NO_ERROR;
            }
        }
    }
    const lxw_error status = workbook_close(workbook);
    if (status != LXW_NO_ERROR || problems > 0)
        fail(ErrorKind::Storage,
             tr("Cannot write %1: %2.")
                 .arg(path, problems > 0 ? tr("a table does not fit a sheet") : toQt(lxw_strerror(status))));
    writeFile(path, readFile(staging.filePath(u"book.xlsx"_s)));
}

} // namespace nico
