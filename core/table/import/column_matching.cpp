#include "core/table/import/column_matching.h"

#include "core/table/cell_values.h"
#include "core/table/import/field_cells.h"
#include "core/table/table.h"

namespace nico {
namespace {

using enum ImportField::Trait;

class ColumnMatcher {
public:
    ColumnMatcher(const CellTable& table, const ImportKind& kind, const ImportChoices& choices)
        : m_table(table), m_fields(kind.fields), m_choices(choices),
          m_match{std::vector<std::vector<int>>(kind.fields.size()), std::vector<char>(table.names.size(), true)}
    {
        for (const ImportField& field : m_fields)
            m_headings.push_back(headingsOf(field));
        for (int column = 0; column < sizeOf(table.names); ++column)
            m_samples.push_back(sampleOf(table.column(column)));
    }

    ColumnMatch match()
    {
        takeChosen();
        for (const auto find : {&ColumnMatcher::byAllHeadings, &ColumnMatcher::byHeading, &ColumnMatcher::byContent})
            for (int field = 0; field < sizeOf(m_fields); ++field)
                if (isOpen(field) && !m_fields[field].is(NeverGuessed))
                    give(field, (this->*find)(field));
        for (const int column : freeColumnsWhere([](int) { return true; }))
            doubtIfItMayFeedAField(column);
        return m_match;
    }

private:
    template <class Test>
    [[nodiscard]] std::vector<int> freeColumnsWhere(const Test& passes) const
    {
        return indicesWhere(sizeOf(m_table.names),
                            [&](int column) { return m_match.isFree[column] && passes(column); });
    }

    [[nodiscard]] bool isChosen(int field) const { return m_choices.columns.contains(m_fields[field].key); }
    [[nodiscard]] bool isOpen(int field) const { return !isChosen(field) && m_match.columns[field].empty(); }

    [[nodiscard]] bool allowsHeading(int field, int column) const
    {
        const QString group = m_fields[field].is(StandsInGroups) ? m_table.groupAbove(column) : QString();
        return !m_fields[field].allowsHeading ||
               m_fields[field].allowsHeading((group + u' ' + m_table.names[column]).trimmed());
    }

    [[nodiscard]] bool mentions(int field, int column) const
    {
        return m_headings[field].isMentionedIn(m_table.names[column]) && allowsHeading(field, column);
    }

    [[nodiscard]] bool looksLike(int field, int column) const
    {
        const QStringList& cells = m_samples[column];
        return m_fields[field].looksLike && 2 * std::ranges::count_if(cells, m_fields[field].looksLike) > cells.size();
    }

    void give(int field, const std::vector<int>& columns)
    {
        m_match.columns[field] = columns;
        for (const int column : columns)
            m_match.isFree[column] = false;
    }

    void takeChosen()
    {
        for (const QString& name : m_choices.ignored)
            m_match.isFree[requireName(m_table.names, name)] = false;
        for (int field = 0; field < sizeOf(m_fields); ++field) {
            if (!isChosen(field))
                continue;
            const QStringList& names = m_choices.columns.at(m_fields[field].key);
            std::vector<int> columns;
            for (const QString& name : names)
                columns.push_back(requireName(m_table.names, name));
            give(field, columns);
            if (columns.size() > 1 && !m_fields[field].is(TakesSeveral))
                m_match.doubts.push_back(
                    {ImportField::Weight::Grave,
                     tr("Only one of these columns can hold %1: %2.").arg(m_fields[field].label, names.join(u", "))});
        }
    }

    [[nodiscard]] std::vector<int> byAllHeadings(int field) const
    {
        auto found = m_fields[field].findColumns ? m_fields[field].findColumns(m_table.names) : std::vector<int>();
        std::erase_if(found, [&](int column) { return !m_match.isFree[column]; });
        return found;
    }

    [[nodiscard]] std::vector<int> byHeading(int field) const
    {
        const auto rankOf = [&](int column) { return m_headings[field].rankOf(m_table.names[column]); };
        const auto canHold = [&](const QString& cell) { return canStandUnder(m_fields[field], cell); };
        auto found = freeColumnsWhere([&](int column) {
            return rankOf(column) && allowsHeading(field, column) &&
                   (m_samples[column].isEmpty() || std::ranges::any_of(m_samples[column], canHold));
        });
        if (found.empty() || m_fields[field].is(TakesSeveral))
            return found;
        return {std::ranges::min(found, {},
                                 [&](int column) { return std::pair(m_samples[column].isEmpty(), rankOf(column)); })};
    }

    [[nodiscard]] std::vector<int> byContent(int field) const
    {
        const auto mentionsNoOther = [&](int column) {
            return indicesWhere(sizeOf(m_fields), [&](int one) { return mentions(one, column); }) == std::vector{field};
        };
        const auto found = freeColumnsWhere([&](int column) {
            return looksLike(field, column) && allowsHeading(field, column) &&
                   (m_fields[field].is(FoundByContent) ||
                    (m_fields[field].is(FoundByMention) && mentionsNoOther(column)));
        });
        return found.size() == 1 ? found : std::vector<int>();
    }

    void doubtIfItMayFeedAField(int column)
    {
        const QString& name = m_table.names[column];
        ImportDoubt doubt{ImportField::Weight::Minor, {}, name};
        QStringList labels, options;
        for (int f = 0; f < sizeOf(m_fields) && !m_samples[column].isEmpty(); ++f) {
            const ImportField& field = m_fields[f];
            const bool hasRoom = isOpen(f) || (!isChosen(f) && field.is(TakesSeveral) && !field.findColumns &&
                                               field.weight == ImportField::Weight::Grave);
            const bool isMentioned = hasRoom && mentions(f, column);
            if (!isMentioned && !(isOpen(f) && looksLike(f, column)))
                continue;
            doubt.weight = isMentioned ? std::max(doubt.weight, field.weight) : doubt.weight;
            labels << field.label;
            options << u"--map %1=%2"_s.arg(field.key, asArgument(name));
        }
        doubt.text = tr("Column \"%1\" may hold: %2. It is left out until you say what it is (%3).")
                         .arg(name, labels.join(u" / "), (options << u"--ignore "_s + asArgument(name)).join(u" | "));
        if (!labels.isEmpty())
            m_match.doubts.push_back(doubt);
    }

    const CellTable& m_table;
    const std::vector<ImportField>& m_fields;
    const ImportChoices& m_choices;
    std::vector<Vocabulary> m_headings;
    std::vector<QStringList> m_samples;
    ColumnMatch m_match;
};

} // namespace

ColumnMatch matchColumns(const CellTable& table, const ImportKind& kind, const ImportChoices& choices)
{
    return ColumnMatcher(table, kind, choices).match();
}

QStringList sampleOf(const ColumnCells& cells)
{
    constexpr int enough = 20;
    QStringList sample;
    for (int row = 0; row < cells.size() && sample.size() < enough; ++row)
        if (!isMissingCell(cells[row]))
            sample << toQt(cells[row].substr(0, longestLine));
    return sample;
}

} // namespace nico
