#include "core/table/import/field_cells.h"

#include "core/base/text/typed.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>

namespace nico {
namespace {

struct Quantity {
    QString number;
    QString unit;

    explicit Quantity(const QString& cell)
    {
        static const QRegularExpression pattern(uR"(^([-+−]?[\d.,]*\d(?:[eE][-+]?\d+)?) ?(\D*)$)"_s);
        const auto match = pattern.match(cell.normalized(QString::NormalizationForm_KC));
        number = match.captured(1);
        unit = match.captured(2);
    }
};

/// A spreadsheet may write the code 1 as 1.0.
QString codeKey(const QString& value)
{
    static const QRegularExpression wholeNumber(uR"(^(\d+)[.,]0+$)"_s);
    return folded(value).replace(wholeNumber, uR"(\1)"_s);
}

/// Tells what a field's values stand for by its declared words.
class CodeBook {
public:
    explicit CodeBook(const std::vector<Meaning>& meanings)
    {
        for (const Meaning& meaning : meanings) {
            m_words.emplace_back(meaning.words).addName(meaning.key);
            m_words.back().addName(meaning.label);
        }
    }

    [[nodiscard]] std::optional<int> meaningOf(const QString& value) const
    {
        // Translators: how a spreadsheet says that it does not know.
        static const Vocabulary nothing(
            QT_TR_NOOP("unknown, not known, not recorded, not stated, not asked, missing, u"));
        const auto found = indicesWhere(sizeOf(m_words), [&](int meaning) { return m_words[meaning].covers(value); });
        if (found.size() == 1)
            return found.front();
        return found.empty() && nothing.covers(value) ? std::optional(-1) : std::nullopt;
    }

private:
    std::vector<Vocabulary> m_words;
};

bool isOneLetter(const QString& value)
{
    return value.size() == 1 && value[0].isLetter();
}

QStringList keysOfMeanings(const ImportField& field)
{
    QStringList keys{missingMeaning.toString()};
    for (const Meaning& meaning : field.meanings)
        keys << meaning.key;
    return keys;
}

/// -1 for the one that says nothing.
int positionOfMeaning(const ImportField& field, const QString& key)
{
    const QStringList keys = keysOfMeanings(field);
    if (!keys.contains(folded(key)))
        fail(ErrorKind::WrongCall, tr("\"%1\" is not one of: %2.").arg(key, keys.join(u", ")));
    return indexOf(keys, folded(key)) - 1;
}

QString optionFor(const ImportField& field, const QString& value)
{
    return u"--meaning %1:%2=%3"_s.arg(field.key, asArgument(value), keysOfMeanings(field).join(u'|'));
}

} // namespace

Vocabulary headingsOf(const ImportField& field)
{
    Vocabulary headings(field.headings);
    // Translators: words that any heading may have besides its own.
    headings.add(QT_TR_NOOP("; of, the, at, in, per, s, patient, client, y, n, d, m, dd, mm, yy, yyyy, hh, ss"));
    headings.addName(field.key);
    return headings;
}

bool looksLikeDate(const QString& cell)
{
    return readDate(cell) || (!monthWordIn(cell).isEmpty() && cell[0].isDigit());
}

bool canStandUnder(const ImportField& field, const QString& cell)
{
    const bool isNumber = !Quantity(cell).number.isEmpty();
    if (field.allowsCell)
        return field.allowsCell(cell);
    switch (field.type) {
    case ImportField::Type::Number:
        return isNumber;
    case ImportField::Type::Date:
        return looksLikeDate(cell) || (isNumber && cell.size() > 3) ||
               (field.is(ImportField::MayLackYear) && readDateWithoutYear(cell));
    case ImportField::Type::Time:
        return looksLikeDate(cell) || readTimeOfDay(cell) || isNumber;
    default:
        return true;
    }
}

FieldCells::FieldCells(const CellTable& table, const ImportField& field, std::vector<int> columns,
                       const ImportChoices& choices)
    : m_table(&table), m_field(&field), m_choices(&choices), m_columns(std::move(columns)),
      m_headings(headingsOf(field))
{
}

std::string_view FieldCells::cell(int row, int part) const
{
    if (part >= sizeOf(m_columns))
        return {};
    const std::string_view written = m_table->column(m_columns[part])[row];
    const ReadOptions& reading = m_choices->reading;
    const bool takesCodes = !reading.missingCodes.isEmpty() && !m_field->is(ImportField::HasNoMissingCodes);
    return isMissingCell(written) || (takesCodes && reading.isMissingCode(toQt(written))) ? std::string_view()
                                                                                          : written;
}

void FieldCells::refuse(int row, const QString& cause, int part) const
{
    constexpr int shown = 60;
    fail(ErrorKind::BadInput, tr("\"%1\" under \"%2\": %3")
                                  .arg(toQt(m_table->column(m_columns[part])[row]).left(shown), heading(part), cause));
}

QString FieldCells::written(int row) const
{
    return m_columns.empty() ? QString() : toQt(m_table->column(m_columns.front())[row]);
}

QString FieldCells::text(int row) const
{
    QStringList parts;
    for (int part = 0; part < sizeOf(m_columns); ++part)
        if (!cell(row, part).empty())
            parts << text(row, part);
    parts.removeDuplicates();
    return parts.join(u", ");
}

std::optional<double> FieldCells::number(int row, int part) const
{
    const std::string_view written = cell(row, part);
    if (written.empty())
        return std::nullopt;
    const bool hasComma = written.find(',') != written.npos && written.find('.') == written.npos;
    const char mark = m_choices->reading.decimalMark.value_or(hasComma ? ',' : '.');
    std::optional value = parseShortNumber(written, mark).value;
    if (std::isnan(*value)) {
        const Quantity quantity(toQt(written));
        value = m_headings.allows(quantity.unit) ? parseNumber(quantity.number.toStdString(), mark) : std::nullopt;
    }
    if (!value)
        refuse(row, tr("that is not a number. If it stands for a missing value, say so (--missing-codes)."), part);
    if (const auto grouped = hasComma && !m_choices->reading.decimalMark ? parseNumber(written, '.') : std::nullopt;
        grouped && *grouped <= m_field->highest)
        refuse(row,
               tr("the comma could stand for decimals or for thousands. Choose the decimal mark (--decimal-mark)."),
               part);
    if (*value < m_field->lowest || *value > m_field->highest)
        refuse(row,
               tr("it must be from %1 to %2. If it stands for a missing value, say so (--missing-codes).")
                   .arg(typedText(m_field->lowest), typedText(m_field->highest)),
               part);
    return value;
}

std::optional<WrittenMoment> FieldCells::moment(int row, int part) const
{
    if (cell(row, part).empty())
        return std::nullopt;
    const DateReadings* readings = part < sizeOf(m_dates) ? m_dates[part].column.at(row) : nullptr;
    if (!readings)
        refuse(row, tr("that is not a date."), part);
    const QDate day = readings->in(m_dates[part].order);
    if (!day.isValid())
        refuse(row, tr("that is no date in the order: %1.").arg(labelOf(m_dates[part].order)), part);
    return WrittenMoment{day, readings->seconds, readings->offsetFromUtc};
}

QStringList FieldCells::codedValuesIn(int row, int part) const
{
    static const QRegularExpression between(uR"( *(?:[,;+&/|\n]| and | with | y | ve ) *)"_s,
                                            QRegularExpression::CaseInsensitiveOption);
    const QString value = text(row, part);
    if (!m_field->is(ImportField::ListsCodes))
        return value.isEmpty() ? QStringList() : QStringList(value);
    // A list may have a column for each code, which is then ticked.
    if (const auto isTicked = parseYesNo(value))
        return QStringList(*isTicked, heading(part));
    return value.split(between, Qt::SkipEmptyParts);
}

void FieldCells::findMeanings(ImportReport& report)
{
    struct Use {
        QString written;
        int rows = 0;
        std::optional<int> meaning;
    };
    std::map<QString, Use> uses;
    for (int row = 0; row < sizeOf(m_table->rows); ++row)
        for (int part = 0; part < sizeOf(m_columns); ++part)
            for (const QString& value : codedValuesIn(row, part))
                ++uses.try_emplace(codeKey(value), Use{value}).first->second.rows;

    const CodeBook book(m_field->meanings), yesOrNo(noAndYes());
    const auto answers = m_field->answers ? m_field->answers(heading()) : std::nullopt;
    // Beside a 2, a 1 need not be a yes.
    const bool takesAnswers = answers && std::ranges::all_of(uses, [&](const auto& one) {
                                  return yesOrNo.meaningOf(one.first) || !isNumberCell(one.first.toStdString());
                              });
    int rowsWithStrangeLetter = 0;
    for (auto& [key, use] : uses) {
        const int answer = takesAnswers ? yesOrNo.meaningOf(key).value_or(-1) : -1;
        use.meaning = answer >= 0 ? (*answers)[answer] : book.meaningOf(key);
        rowsWithStrangeLetter += !use.meaning && isOneLetter(key) ? use.rows : 0;
    }
    // Beside an H, an M is Spanish for a woman.
    const bool lettersAreForeign = 10 * rowsWithStrangeLetter > sizeOf(m_table->rows);
    const auto chosen = m_choices->meanings.contains(m_field->key) ? m_choices->meanings.at(m_field->key)
                                                                   : std::map<QString, QString>();
    QStringList unknown;
    for (auto& [key, use] : uses) {
        if (lettersAreForeign && isOneLetter(key))
            use.meaning.reset();
        const bool isPlain = use.meaning.has_value();
        if (const auto said = std::ranges::find(chosen, key, [](const auto& one) { return codeKey(one.first); });
            said != chosen.end())
            use.meaning = positionOfMeaning(*m_field, said->second);
        if (use.meaning)
            m_meanings[key] = *use.meaning;
        else
            unknown << use.written;
        const QString meaning = !use.meaning       ? QString()
                                : *use.meaning < 0 ? missingMeaning.toString()
                                                   : m_field->meanings[*use.meaning].key;
        report.values.push_back({m_field->key, use.written, meaning, isPlain});
    }
    if (!unknown.isEmpty() && m_field->weight == ImportField::Weight::Minor)
        report.doubts.push_back(
            {m_field->weight,
             tr("Under \"%1\", these values are not recorded until you say what they mean: %2 (%3).")
                 .arg(heading(), unknown.mid(0, 10).join(u", "), optionFor(*m_field, unknown.front()))});
}

std::vector<int> FieldCells::codes(int row) const
{
    std::vector<int> found;
    for (int part = 0; part < sizeOf(m_columns); ++part) {
        for (const QString& value : codedValuesIn(row, part)) {
            const auto meaning = m_meanings.find(codeKey(value));
            if (meaning == m_meanings.end() && m_field->weight != ImportField::Weight::Minor)
                refuse(row, tr("say what \"%1\" means (%2).").arg(value, optionFor(*m_field, value)), part);
            if (meaning != m_meanings.end() && *meaning >= 0)
                found.push_back(*meaning);
        }
    }
    return found;
}

} // namespace nico
