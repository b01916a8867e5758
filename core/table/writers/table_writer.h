#pragma once

#include <QStringList>

#include <memory>

namespace nico {

/// Writes several tables row by row, in any order of tables. Nothing appears until `finish`, and text stays text.
class TableWriter {
public:
    virtual ~TableWriter() = default;

    /// Returns the table's number. All but its `numberColumns` hold text, however like a number that looks.
    virtual int addTable(const QString& name, const QStringList& header, const QList<int>& numberColumns) = 0;
    virtual void addRow(int table, const QStringList& cells) = 0;
    virtual void finish() = 0;
};

/// A sheet for each table, and more if one has more rows than a sheet.
std::unique_ptr<TableWriter> workbookWriter(const QString& path);

/// NAME.csv for each table, in that folder.
std::unique_ptr<TableWriter> csvFolderWriter(const QString& folder);

struct SheetToWrite {
    QString name;
    /// The first is the header.
    std::vector<QStringList> rows;
    /// So many columns at the left hold text. In the rest, a plain number is written as one.
    int textColumns = 1;
};

/// The sheets' names are numbered, so they may repeat.
void writeXlsx(const QString& path, const std::vector<SheetToWrite>& sheets);

} // namespace nico
