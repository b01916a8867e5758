#include "core/table/import/import_file.h"

#include "core/table/import/mapped_table.h"
#include "core/table/readers/column_typing.h"
#include "core/table/readers/read_table.h"

#include <QCryptographicHash>
#include <QFileInfo>

namespace nico {
namespace {

/// The part of the options that decides what the columns are.
ReadOptions layoutIn(const ReadOptions& options)
{
    return {.sheet = options.sheet, .headerLine = options.headerLine, .encoding = options.encoding};
}

void previewStudyData(MappedTable& mapped)
{
    ReadOptions options = mapped.choices.reading;
    options.skipsBadRows = true;
    const Table table = typedTable(mapped.cells, options, mapped.progress);
    mapped.readRows([](int) {});
    for (const QString& note :
         table.notes.mid(mapped.cells.notes.size() + describeProblems(mapped.cells.problems).size()))
        mapped.note(note);
    for (const Column& column : table.columns)
        if (!column.problem.isEmpty())
            mapped.doubt(ImportField::Weight::Minor, column.problem);
    mapped.preview(table.names(), table.rows(), [&](int row) {
        QStringList cells;
        for (const Column& column : table.columns)
            cells << column.idAt(row);
        return cells;
    });
}

} // namespace

const CellTable& ImportFile::cells(const ReadOptions& options, const Progress& progress)
{
    if (!m_cells || layoutIn(options) != m_cellsOptions) {
        m_cells.reset();
        m_cellsOptions = layoutIn(options);
        m_cells = readCellTable(m_path, progress, m_cellsOptions);
    }
    return *m_cells;
}

QString ImportFile::memoryKeyOf(const CellTable& table) const
{
    QStringList names;
    for (const QString& name : table.names)
        names << nameKey(name);
    names.sort();
    const QByteArray hash = QCryptographicHash::hash(names.join(u',').toUtf8(), QCryptographicHash::Sha256);
    return m_kind.name + u'.' + QString::fromLatin1(hash.toHex().left(16));
}

// Files from different people have the same few columns, so what this one's dates show comes first.
ImportChoices ImportFile::withOwnDateOrder(const ImportChoices& remembered, const Progress& progress)
{
    ImportChoices open = remembered;
    open.reading.dateOrder.reset();
    return remembered.reading.dateOrder && read(open, progress).doubts.size() > read(remembered, progress).doubts.size()
               ? remembered
               : open;
}

ImportChoices ImportFile::recall(const RememberedChoices& remembered, const ImportChoices& given,
                                 const Progress& progress)
{
    // The columns may only show with the remembered sheet, header or encoding. The plain reading comes first, so that
    // a file in UTF-8 is not read in another's encoding.
    constexpr size_t mostLayoutsTried = 6;
    std::vector<ReadOptions> layouts{layoutIn(given.reading)};
    bool remembersAny = false;
    for (const auto& [key, text] : remembered) {
        if (key.section(u'.', 0, 0) != m_kind.name)
            continue;
        remembersAny = true;
        const ReadOptions layout = layoutIn(given.reading.over(ImportChoices::fromRemembered(text).reading));
        for (const ReadOptions& one : {ReadOptions{layout.sheet, layout.headerLine, given.reading.encoding}, layout})
            if (!contains(layouts, one) && layouts.size() < mostLayoutsTried)
                layouts.push_back(one);
    }
    for (const ReadOptions& layout : remembersAny ? layouts : std::vector<ReadOptions>()) {
        try {
            const CellTable& table = cells(layout, progress);
            // Numbered columns say nothing about what they hold.
            if (const auto found = remembered.find(memoryKeyOf(table));
                found != remembered.end() && table.headerLine > 0) {
                ImportChoices choices = given.over(ImportChoices::fromRemembered(found->second));
                choices.reading.sheet = layout.sheet;
                choices.reading.headerLine = layout.headerLine;
                choices.reading.encoding = layout.encoding;
                return given.reading.dateOrder ? choices : withOwnDateOrder(choices, progress);
            }
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
        }
    }
    return given;
}

ImportReport ImportFile::read(const ImportChoices& choices, const Progress& progress)
{
    const CellTable& table = cells(choices.reading, progress.part(0, 0.5));
    MappedTable mapped(table, m_kind, choices, QFileInfo(m_path).fileName(), progress.part(0.5, 1));
    try {
        m_kind.read(mapped);
    } catch (const Error& error) {
        if (error.kind() != ErrorKind::BadInput)
            throw;
        if (mapped.isSettled())
            mapped.doubt(ImportField::Weight::Grave, messageOf(error));
    }
    if (mapped.isSettled() && mapped.report().rowsRead == 0)
        mapped.doubt(
            ImportField::Weight::Grave,
            (tr("It has no row that can be read.") + u' ' + describeProblems(mapped.problems()).value(0)).trimmed());
    ImportReport report = mapped.report();
    report.memoryKey = memoryKeyOf(table);
    return report;
}

void importPlainly(const QString& path, const ImportKind& kind)
{
    const ImportReport report = ImportFile(path, kind).read({});
    QStringList causes =
        report.doubtsThatAre(ImportField::Weight::Grave) + report.doubtsThatAre(ImportField::Weight::Useful);
    if (kind.badRows != ImportKind::BadRows::Skipped || !causes.isEmpty())
        causes << describeProblems(report.problems);
    if (!causes.isEmpty())
        failInFile(path, Error(ErrorKind::BadInput, causes.join(u'\n').toStdString()));
}

ImportKind studyDataImport()
{
    return {.name = u"study"_s, .read = previewStudyData};
}

} // namespace nico
