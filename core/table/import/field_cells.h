#pragma once

#include "core/table/import/import_choices.h"
#include "core/table/import/import_report.h"
#include "core/table/readers/date_column.h"
#include "core/table/vocabulary.h"

namespace nico {

/// A date, with the time that was written beside it.
struct WrittenMoment {
    QDate day;
    std::optional<int> seconds;
    std::optional<int> offsetFromUtc;
};

/// The cells that feed one field. Each reader returns nothing for a missing value, or if the file lacks the field, and
/// throws for a cell that it cannot read. `part` picks one of several columns.
class FieldCells {
public:
    FieldCells(const CellTable& table, const ImportField& field, std::vector<int> columns,
               const ImportChoices& choices);

    explicit operator bool() const { return !m_columns.empty(); }
    [[nodiscard]] const ImportField& field() const { return *m_field; }
    [[nodiscard]] const std::vector<int>& columns() const { return m_columns; }
    [[nodiscard]] const QString& heading(int part = 0) const { return m_table->names[m_columns[part]]; }
    [[nodiscard]] bool isChosen() const { return m_choices->columns.contains(m_field->key); }

    /// Also what elsewhere is a sign for nothing, such as the surname Na.
    [[nodiscard]] QString written(int row) const;
    [[nodiscard]] QString text(int row, int part) const { return toQt(cell(row, part)); }
    /// Of all its columns, parted by commas.
    [[nodiscard]] QString text(int row) const;
    /// It may have one of the field's words after it, as a unit.
    [[nodiscard]] std::optional<double> number(int row, int part = 0) const;
    [[nodiscard]] std::optional<WrittenMoment> moment(int row, int part = 0) const;
    [[nodiscard]] QDate date(int row, int part = 0) const { return moment(row, part).value_or(WrittenMoment()).day; }
    /// Positions among the field's meanings.
    [[nodiscard]] std::vector<int> codes(int row) const;
    template <class Value>
    [[nodiscard]] std::optional<Value> code(int row) const
    {
        const std::vector<int> found = codes(row);
        return found.empty() ? std::nullopt : std::optional(static_cast<Value>(found.front()));
    }

    [[noreturn]] void refuse(int row, const QString& cause, int part = 0) const;

private:
    friend class MappedTable;

    struct Dates {
        DateColumn column;
        DateOrder order = DateOrder::DayFirst;
    };

    [[nodiscard]] std::string_view cell(int row, int part) const;
    [[nodiscard]] QStringList codedValuesIn(int row, int part) const;
    void findMeanings(ImportReport& report);

    const CellTable* m_table;
    const ImportField* m_field;
    const ImportChoices* m_choices;
    std::vector<int> m_columns;
    Vocabulary m_headings;
    /// One for each column, once their order has been settled.
    std::vector<Dates> m_dates;
    /// By the folded value. One that says nothing has -1, and one that is not known is not there.
    QHash<QString, int> m_meanings;
};

/// With the words that any heading may have besides.
Vocabulary headingsOf(const ImportField& field);
bool canStandUnder(const ImportField& field, const QString& cell);
/// In any language.
bool looksLikeDate(const QString& cell);

} // namespace nico
