#pragma once

#include "core/table/import/import_kind.h"
#include "core/table/readers/cell_table.h"

#include <map>

namespace nico {

/// Something that a file does not say plainly. In its text, and in any other of a reader, the options that settle it
/// come last, in brackets.
struct ImportDoubt {
    ImportField::Weight weight;
    QString text;
    /// The one that it is about, if any.
    QString column;
};

/// How a file was read, and what came of it.
struct ImportReport {
    struct ColumnUse {
        QString name;
        QString examples;
        /// Empty if it is left out.
        QString field;
    };
    struct CodedValue {
        QString field;
        QString written;
        /// Empty if it is not known.
        QString meaning;
        /// It is known without the user's word. The others are listed first.
        bool isPlain = false;
    };

    /// Choices for files of this kind with these columns are remembered under it.
    QString memoryKey;
    QString sheet;
    QStringList sheets;
    int headerLine = 0;
    std::vector<ColumnUse> columns;
    std::vector<CodedValue> values;
    /// Those that matter for this file, each with the values that the file offers for it.
    std::map<QString, QStringList> settings;
    QStringList notes;
    std::vector<ImportDoubt> doubts;

    int rowsRead = 0;
    std::vector<RowProblem> problems;
    /// The first rows, as they will be stored.
    QStringList header;
    std::vector<QStringList> firstRows;

    [[nodiscard]] QStringList doubtsThatAre(ImportField::Weight weight) const;
    /// Which column feeds which field, what the codes were taken to mean, and the notes.
    [[nodiscard]] QStringList describe(const ImportKind& kind) const;
    /// What the user must agree to before it goes on; empty if there is nothing.
    [[nodiscard]] QString question(const ImportKind& kind) const;
};

/// For where the user has controls in place of options.
QString withoutOptions(const QString& text);
/// A column's name or a value, as a shell needs it.
QString asArgument(const QString& text);

} // namespace nico
