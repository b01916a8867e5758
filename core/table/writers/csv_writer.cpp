#include "core/table/writers/csv_writer.h"

#include "core/base/sequence.h"
#include "core/base/system/files.h"
#include "core/base/text/text.h"
#include "core/table/cell_values.h"
#include "core/table/writers/table_writer.h"

#include <cstring>
#include <deque>

namespace nico {
namespace {

class CsvFolderWriter : public TableWriter {
public:
    explicit CsvFolderWriter(const QString& folder) : m_folder(folder) {}

    int addTable(const QString& name, const QStringList& header, const QList<int>&) override
    {
        m_files.emplace_back(m_folder.pathOf(name + u".csv"_s)).write(csvLine(header));
        return sizeOf(m_files) - 1;
    }

    void addRow(int table, const QStringList& cells) override { m_files[table].write(csvLine(cells)); }

    void finish() override
    {
        std::ranges::for_each(m_files, &FileWriter::commit);
        m_folder.commit();
    }

private:
    FolderWriter m_folder;
    std::deque<FileWriter> m_files;
};

} // namespace

QByteArray csvLine(const QStringList& cells)
{
    QByteArrayList fields;
    for (const QString& cell : cells) {
        QByteArray field = cell.toUtf8();
        if (!field.isEmpty() && std::strchr("=+-@\t\r", field[0]) && !parseNumber(field.toStdString(), '.'))
            field.prepend('\'');
        if (std::ranges::any_of(field, [](char byte) { return std::strchr(",;\"\t\r\n", byte); }))
            field = '"' + field.replace('"', "\"\"") + '"';
        fields << field;
    }
    return fields.join(',') + '\n';
}

std::unique_ptr<TableWriter> csvFolderWriter(const QString& folder)
{
    return std::make_unique<CsvFolderWriter>(folder);
}

} // namespace nico
