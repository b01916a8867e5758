#pragma once

#include "core/base/progress.h"
#include "core/table/import/field_cells.h"

namespace nico {

/// A file's table with its columns given to a kind's fields. The kind reads its rows through it, and tells it what is
/// unclear.
class MappedTable {
public:
    MappedTable(const CellTable& cells, const ImportKind& kind, const ImportChoices& choices, QString fileName,
                Progress progress);

    const CellTable& cells;
    const ImportChoices& choices;
    const QString fileName;
    const Progress progress;

    [[nodiscard]] const FieldCells& operator[](QStringView key) const;
    [[nodiscard]] int rows() const { return sizeOf(cells.rows); }
    /// Those that feed no field, and of which the user has said nothing.
    [[nodiscard]] std::vector<int> freeColumns() const;

    /// Whether the file has the field. If not, the user must name its column.
    bool require(QStringView key);
    /// The field turns out to be of no use in this file.
    void leaveOut(QStringView key);
    /// What the user has said, or else empty. From now on they are offered the setting.
    QString setting(const QString& key, const QStringList& offered = {});

    /// Before any date is read. The tests are those of `DateColumn::settledOrder`.
    void settleDates(const std::vector<DaysTest>& tests = {});

    void note(const QString& text) { m_report.notes << text; }
    void doubt(ImportField::Weight weight, const QString& text, const QString& column = {});
    /// Whether no grave doubt has come up so far.
    [[nodiscard]] bool isSettled() const;

    /// The other rows are another person's.
    void keepOnly(std::vector<int> rows) { m_kept = std::move(rows); }
    /// A row for which `read` throws `ErrorKind::BadInput` is listed with that cause.
    void readRows(const std::function<void(int row)>& read);
    void refuseRow(int row, const QString& cause);
    void refuseLine(int line, const QString& cause) { m_report.problems.push_back({line, cause}); }
    [[nodiscard]] const std::vector<RowProblem>& problems() const { return m_report.problems; }

    /// `rowAt` is asked for the first few of `count` rows, as they will be stored.
    void preview(const QStringList& header, int count, const std::function<QStringList(int)>& rowAt);

    [[nodiscard]] ImportReport report() const;

private:
    const ImportKind& m_kind;
    std::vector<FieldCells> m_fields;
    std::vector<char> m_isFree;
    std::vector<int> m_kept;
    ImportReport m_report;
};

} // namespace nico
