#include "core/table/import/mapped_table.h"

#include "core/table/import/column_matching.h"

namespace nico {

MappedTable::MappedTable(const CellTable& cells, const ImportKind& kind, const ImportChoices& choices, QString fileName,
                         Progress progress)
    : cells(cells), choices(choices), fileName(std::move(fileName)), progress(std::move(progress)), m_kind(kind),
      m_kept(indices(rows()))
{
    ColumnMatch match = matchColumns(cells, kind, choices);
    m_isFree = std::move(match.isFree);
    m_report = {.sheet = cells.sheet,
                .sheets = cells.sheets,
                .headerLine = cells.headerLine,
                .notes = cells.notes,
                .doubts = std::move(match.doubts),
                .problems = cells.problems};
    for (int field = 0; field < sizeOf(kind.fields); ++field) {
        FieldCells& added = m_fields.emplace_back(cells, kind.fields[field], match.columns[field], choices);
        if (added && added.field().type == ImportField::Type::Code)
            added.findMeanings(m_report);
    }
    std::ranges::stable_partition(m_report.values, std::not_fn(&ImportReport::CodedValue::isPlain));
    if (!cells.likeSheets.isEmpty())
        doubt(ImportField::Weight::Useful, tr("Only the sheet \"%1\" is read, and these have the same columns: %2. "
                                              "Choose and import each in turn (--sheet NAME).")
                                               .arg(cells.sheet, cells.likeSheets.join(u", ")));
}

const FieldCells& MappedTable::operator[](QStringView key) const
{
    const auto found = std::ranges::find_if(m_fields, [&](const FieldCells& one) { return one.field().key == key; });
    return m_fields.at(found - m_fields.begin());
}

std::vector<int> MappedTable::freeColumns() const
{
    return indicesWhere(sizeOf(m_isFree), [&](int column) { return m_isFree[column]; });
}

bool MappedTable::require(QStringView key)
{
    const FieldCells& needed = (*this)[key];
    if (!needed)
        doubt(ImportField::Weight::Grave,
              tr("No column plainly holds: %1. Say which does (--map %2=COLUMN).").arg(needed.field().label, key));
    return static_cast<bool>(needed);
}

void MappedTable::leaveOut(QStringView key)
{
    m_fields[&(*this)[key] - m_fields.data()].m_columns.clear();
}

QString MappedTable::setting(const QString& key, const QStringList& offered)
{
    m_report.settings[key] = offered;
    QString said = choices.settings.contains(key) ? choices.settings.at(key).trimmed() : QString();
    QStringList keys;
    for (const Meaning& choice : std::ranges::find(m_kind.settings, key, &ImportSetting::key)->choices)
        keys << choice.key;
    if (!said.isEmpty() && !keys.isEmpty() && !keys.contains(said))
        fail(ErrorKind::WrongCall, tr("\"%1\" is not one of: %2.").arg(said, keys.join(u", ")));
    return said;
}

void MappedTable::settleDates(const std::vector<DaysTest>& tests)
{
    std::vector<const DateColumn*> all;
    for (FieldCells& field : m_fields) {
        const bool isDate = field.field().type == ImportField::Type::Date;
        for (int part = 0; part < sizeOf(field.columns()); ++part) {
            const ColumnCells column = cells.column(field.columns()[part]);
            if (isDate ||
                (field.field().type == ImportField::Type::Time && std::ranges::any_of(sampleOf(column), looksLikeDate)))
                field.m_dates.push_back({{field.heading(part), DistinctCells(column),
                                          isDate ? DateColumn::Numbers::MayBeDates : DateColumn::Numbers::AreNoDates,
                                          field.field().is(ImportField::MayLackYear)}});
        }
        for (const FieldCells::Dates& dates : field.m_dates)
            all.push_back(&dates.column);
    }
    for (FieldCells& field : m_fields) {
        for (auto& [column, order] : field.m_dates) {
            const auto settled = column.settledOrder(choices.reading.dateOrder, all, tests);
            order = settled.value_or(order);
            if (!settled)
                doubt(ImportField::Weight::Grave, column.describeDoubt([&](int row) { return cells.line(row); }));
            else if (column.dependsOnOrder())
                note(tr("Dates are read in the order: %1.").arg(labelOf(order)));
            note(column.noteOnYears());
            if (column.lacksYears())
                doubt(ImportField::Weight::Useful,
                      tr("The dates under \"%1\" have no year, and are taken to lie in the last twelve months.")
                          .arg(field.heading()));
        }
    }
    m_report.notes.removeDuplicates();
    m_report.notes.removeAll(QString());
}

void MappedTable::doubt(ImportField::Weight weight, const QString& text, const QString& column)
{
    if (!column.isEmpty())
        std::erase_if(m_report.doubts,
                      [&](const ImportDoubt& other) { return other.column == column && other.weight <= weight; });
    m_report.doubts.push_back({weight, text, column});
}

bool MappedTable::isSettled() const
{
    return m_report.doubtsThatAre(ImportField::Weight::Grave).isEmpty();
}

void MappedTable::readRows(const std::function<void(int row)>& read)
{
    constexpr int rowsBetweenReports = 1024;
    for (const int row : m_kept) {
        if (m_report.rowsRead++ % rowsBetweenReports == 0)
            progress.report(1.0 * row / rows());
        try {
            read(row);
        } catch (const Error& error) {
            if (error.kind() != ErrorKind::BadInput)
                throw;
            refuseRow(row, messageOf(error));
        }
    }
}

void MappedTable::refuseRow(int row, const QString& cause)
{
    --m_report.rowsRead;
    refuseLine(cells.line(row), cause);
}

void MappedTable::preview(const QStringList& header, int count, const std::function<QStringList(int)>& rowAt)
{
    constexpr int rowsShown = 20;
    m_report.header = header;
    for (int row = 0; row < std::min(count, rowsShown); ++row)
        m_report.firstRows.push_back(rowAt(row));
}

ImportReport MappedTable::report() const
{
    constexpr int examplesShown = 3;
    ImportReport report = m_report;
    for (int column = 0; column < sizeOf(cells.names); ++column) {
        QStringList examples = sampleOf(cells.column(column));
        examples.replaceInStrings(u" 00:00:00"_s, QString()).removeDuplicates();
        report.columns.push_back({cells.names[column], examples.mid(0, examplesShown).join(u" · ").simplified()});
    }
    for (const FieldCells& field : m_fields)
        for (const int column : field.columns())
            report.columns[column].field = field.field().key;
    return report;
}

} // namespace nico
