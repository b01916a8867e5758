#include "core/base/sequence.h"
#include "core/table/csv.h"
#include "core/table/table_writer.h"
#include "core/text/files.h"
#include "core/text/text.h"

#include <QDir>

#include <deque>

namespace nico {
namespace {

class CsvFolderWriter : public TableWriter {
public:
    explicit CsvFolderWriter(const QString& folder) : m_folder(folder), m_isNew(!QFileInfo::exists(folder))
    {
        makePrivateFolder(folder);
    }

    // Removing fails, as it should, once the folder holds anything.
    ~CsvFolderWriter() override
    {
        m_files.clear();
        if (m_isNew)
            QDir().rmdir(m_folder);
    }

    int addTable(const QString& name, const QStringList& header) override
    {
        m_files.emplace_back(u"%1/%2.csv"_s.arg(m_folder, name)).write(csvLine(header));
        return sizeOf(m_files) - 1;
    }

    void addRow(int table, const QStringList& cells) override { m_files[table].write(csvLine(cells)); }

    void finish() override
    {
        std::ranges::for_each(m_files, &FileWriter::flush);
        std::ranges::for_each(m_files, &FileWriter::commit);
    }

private:
    QString m_folder;
    bool m_isNew;
    std::deque<FileWriter> m_files;
};

} // namespace

std::unique_ptr<TableWriter> csvFolderWriter(const QString& folder)
{
    return std::make_unique<CsvFolderWriter>(folder);
}

} // namespace nico
