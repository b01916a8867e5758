#include "core/base/sequence.h"
#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/base/text/text.h"
#include "core/table/writers/table_writer.h"

#include <QDir>
#include <QRegularExpression>

#include <xlsxwriter.h>

namespace nico {
namespace {

/// With the format's own escape, _xHHHH_, for what XML cannot hold, for text that would be read as such an escape, and
/// for an opening <r>, which the library would take for markup.
QByteArray escapedCellText(QString text)
{
    static const QRegularExpression unsafe(uR"([\x00-\x08\x0B-\x1F\x{FFFE}\x{FFFF}]|_(?=x[[:xdigit:]]{4})|^<(?=r>))"_s);
    // Half of a surrogate pair would stop the search.
    if (!text.isValidUtf16())
        text = QString::fromUtf8(text.toUtf8());
    for (qsizetype at = text.indexOf(unsafe); at >= 0; at = text.indexOf(unsafe, at + 1))
        text.replace(at, 1, QString::asprintf("_x%04X_", text[at].unicode()));
    return text.toUtf8();
}

class WorkbookWriter : public TableWriter {
public:
    // The library puts cell text into temporary files, so they stay in a private folder beside the export.
    explicit WorkbookWriter(const QString& path) : m_path(path), m_staging(path)
    {
        QByteArray folder = QFile::encodeName(m_staging.path());
        lxw_workbook_options options{};
        options.constant_memory = LXW_TRUE;
        options.tmpdir = folder.data();
        m_workbook = workbook_new_opt((folder + "/book.xlsx").constData(), &options);
        if (!m_workbook)
            throw std::bad_alloc();
        // With no time of day in it, the same tables give the same file.
        lxw_doc_properties properties{};
        properties.created = today().startOfDay(Qt::UTC).toSecsSinceEpoch();
        workbook_set_properties(m_workbook, &properties);
        m_bold = workbook_add_format(m_workbook);
        format_set_bold(m_bold);
    }

    ~WorkbookWriter() override
    {
        if (m_workbook)
            workbook_close(m_workbook);
    }

    Q_DISABLE_COPY_MOVE(WorkbookWriter)

    int addTable(const QString& name, const QStringList& header, const QList<int>& numberColumns) override
    {
        beginSheet(m_tables.emplace_back(OpenTable{name, header, numberColumns}));
        return sizeOf(m_tables) - 1;
    }

    void addRow(int table, const QStringList& cells) override
    {
        InterruptHold::throwIfInterrupted();
        if (m_tables[table].rows == LXW_ROW_MAX)
            beginSheet(m_tables[table]);
        writeRow(m_tables[table], cells);
    }

    void finish() override
    {
        errno = 0;
        check(workbook_close(std::exchange(m_workbook, nullptr)));
        // The library does not look at what its writes to the temporary files return.
        if (errno == ENOSPC || m_hasLostRows)
            failBecause(tr("the disk is full"));
        constexpr int maxMegabytes = 4000;
        writeFile(m_path, readFile(m_staging.filePath(u"book.xlsx"_s), maxMegabytes));
    }

private:
    struct OpenTable {
        QString name;
        QStringList header;
        QList<int> numberColumns;
        lxw_worksheet* sheet = nullptr;
        lxw_row_t rows = 0;
        int sheets = 0;
    };

    [[noreturn]] void failBecause(const QString& cause) const
    {
        fail(ErrorKind::Storage, tr("Cannot write %1: %2.").arg(QDir::toNativeSeparators(m_path), cause));
    }

    void check(lxw_error status) const
    {
        if (status != LXW_NO_ERROR)
            failBecause(contains(std::array{LXW_ERROR_CREATING_TMPFILE, LXW_ERROR_READING_TMPFILE,
                                            LXW_ERROR_ZIP_FILE_OPERATION, LXW_ERROR_ZIP_FILE_ADD, LXW_ERROR_ZIP_CLOSE},
                                 status)
                            ? tr("the disk is full or failing")
                            : toQt(lxw_strerror(status)));
    }

    void beginSheet(OpenTable& table)
    {
        static const QRegularExpression forbidden(uR"([\[\]:*?/\\'\p{Cc}\x{FFFE}\x{FFFF}])"_s);
        constexpr int maxNameLength = 31, firstColumnWidth = 32, otherColumnWidth = 16;
        ++table.sheets;
        const QString suffix = table.sheets > 1 ? u" (%1)"_s.arg(table.sheets) : QString();
        const QString name =
            QString(table.name).replace(forbidden, u" "_s).left(maxNameLength - suffix.size()) + suffix;
        table.sheet = workbook_add_worksheet(m_workbook, name.toUtf8().constData());
        table.rows = 0;
        check(table.sheet ? worksheet_set_column(table.sheet, 0, 0, firstColumnWidth, nullptr)
                          : LXW_ERROR_CREATING_TMPFILE);
        check(worksheet_set_column(table.sheet, 1, std::max(sizeOf(table.header), 1), otherColumnWidth, nullptr));
        writeRow(table, table.header);
    }

    void writeRow(OpenTable& table, const QStringList& cells)
    {
        static const QRegularExpression number(uR"(^-?(0|[1-9]\d{0,14})(\.\d+)?(e[-+]?\d+)?$)"_s);
        const lxw_row_t row = table.rows++;
        lxw_format* format = row == 0 ? m_bold : nullptr;
        for (int c = 0; c < cells.size(); ++c)
            check(row > 0 && table.numberColumns.contains(c) && cells[c].contains(number)
                      ? worksheet_write_number(table.sheet, row, c, cells[c].toDouble(), format)
                      : worksheet_write_string(table.sheet, row, c, escapedCellText(cells[c]).constData(), format));
        m_hasLostRows |= std::ferror(table.sheet->optimize_tmpfile) != 0;
    }

    QString m_path;
    StagingFolder m_staging;
    lxw_workbook* m_workbook;
    lxw_format* m_bold;
    std::vector<OpenTable> m_tables;
    bool m_hasLostRows = false;
};

} // namespace

std::unique_ptr<TableWriter> workbookWriter(const QString& path)
{
    return std::make_unique<WorkbookWriter>(path);
}

void writeXlsx(const QString& path, const std::vector<SheetToWrite>& sheets)
{
    WorkbookWriter writer(path);
    for (int s = 0; s < sizeOf(sheets); ++s) {
        const QStringList& header = sheets[s].rows.front();
        QList<int> numberColumns;
        for (int c = sheets[s].textColumns; c < header.size(); ++c)
            numberColumns << c;
        const int table = writer.addTable(u"%1 %2"_s.arg(s + 1).arg(sheets[s].name), header, numberColumns);
        for (const QStringList& row : std::span(sheets[s].rows).subspan(1))
            writer.addRow(table, row);
    }
    writer.finish();
}

} // namespace nico
