#pragma once

#include "core/base/progress.h"
#include "core/table/import/import_choices.h"
#include "core/table/import/import_report.h"

namespace nico {

/// What `ImportChoices::toRemember` gave, by the reports' memory keys.
using RememberedChoices = std::map<QString, QString>;

/// A file that is read as one kind, again and again as the user changes their choices.
class ImportFile {
public:
    ImportFile(QString path, const ImportKind& kind) : m_path(std::move(path)), m_kind(kind) {}

    /// The given choices, over those that were made for a file with the same columns.
    ImportChoices recall(const RememberedChoices& remembered, const ImportChoices& given,
                         const Progress& progress = {});

    /// The kind's result stands only if the report has no grave doubt. Throws if there is no table to be found.
    ImportReport read(const ImportChoices& choices, const Progress& progress = {});

private:
    const CellTable& cells(const ReadOptions& options, const Progress& progress);
    ImportChoices withOwnDateOrder(const ImportChoices& remembered, const Progress& progress);
    [[nodiscard]] QString memoryKeyOf(const CellTable& table) const;

    QString m_path;
    const ImportKind& m_kind;
    std::optional<CellTable> m_cells;
    ReadOptions m_cellsOptions;
};

/// An `Importer` with nobody to ask: it throws for whatever would be a question.
void importPlainly(const QString& path, const ImportKind& kind);

/// A table for a study, which has no fields: every column is taken, with the type that its cells show.
ImportKind studyDataImport();

} // namespace nico
