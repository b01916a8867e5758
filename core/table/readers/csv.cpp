#include "core/table/readers/csv.h"

#include "core/base/text/text.h"
#include "core/numeric/parallel.h"
#include "core/table/cell_values.h"

#include <QRegularExpression>
#include <QStringDecoder>

#include <csv.h>

#include <cstring>

namespace nico {
namespace {

/// Feeds libcsv the lines that need it one at a time, so that each row knows where it began.
class CsvParser {
public:
    explicit CsvParser(char separator) : m_separator(separator)
    {
        csv_init(&m_parser, 0);
        csv_set_delim(&m_parser, separator);
    }
    ~CsvParser() { csv_free(&m_parser); }
    Q_DISABLE_COPY_MOVE(CsvParser)

    /// Empty if a quote is never closed; `rowLine` then says where.
    std::optional<CellGrid> parse(std::string_view text, char lineEnd, const Progress& progress)
    {
        for (size_t start = 0; start < text.size(); ++m_line) {
            const size_t length = std::min(text.find(lineEnd, start), text.size() - 1) + 1 - start;
            const std::string_view line = text.substr(start, length);
            start += length;
            if (m_line % 4096 == 0)
                progress.throwIfCancelled();
            if (m_betweenRows && m_grid.addPlainRow(line, m_separator, m_line))
                continue;
            // A stray quote inside a value is let through. But one that seems to open a value of many lines would
            // swallow the rows up to the next, so such a value must be closed by the rules.
            csv_set_opts(&m_parser, m_betweenRows ? 0 : CSV_STRICT);
            if (m_betweenRows) {
                m_rowLine = m_line;
                m_betweenRows = line.find_first_not_of(" \t\r\n") == std::string_view::npos;
            }
            const size_t parsed = csv_parse(&m_parser, line.data(), length, takeCell, takeRow, this);
            if (m_failure)
                std::rethrow_exception(m_failure);
            if (parsed != length)
                return std::nullopt;
        }
        csv_set_opts(&m_parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&m_parser, takeCell, takeRow, this) != 0)
            return std::nullopt;
        if (m_failure)
            std::rethrow_exception(m_failure);
        return std::move(m_grid);
    }

    [[nodiscard]] int rowLine() const { return m_rowLine; }
    [[nodiscard]] int lines() const { return m_line - 1; }

private:
    // An exception must not pass through the C library.
    template <class Step>
    static void guarded(void* context, const Step& step)
    {
        auto& self = *static_cast<CsvParser*>(context);
        try {
            if (!self.m_failure)
                step(self);
        } catch (...) {
            self.m_failure = std::current_exception();
        }
    }

    static void takeCell(void* text, size_t size, void* context)
    {
        guarded(context, [&](CsvParser& self) { self.m_grid.addCell({static_cast<const char*>(text), size}); });
    }

    static void takeRow(int, void* context)
    {
        guarded(context, [](CsvParser& self) {
            self.m_grid.endRow(self.m_rowLine);
            self.m_betweenRows = true;
        });
    }

    char m_separator;
    csv_parser m_parser{};
    CellGrid m_grid;
    std::exception_ptr m_failure;
    int m_line = 1;
    int m_rowLine = 1;
    bool m_betweenRows = true;
};

/// Parses pieces of whole lines side by side, a few at a time so that a table past the limits is refused early.
CellGrid parseInPieces(std::string_view text, char separator, const Progress& progress)
{
    constexpr size_t pieceBytes = 1 << 20, piecesAtOnce = 16;
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    struct Piece {
        std::string_view text;
        std::optional<CellGrid> cells;
        int lines = 0;
    };
    CellGrid grid;
    grid.separator = separator;
    int lines = 0;
    for (std::string_view rest = text; !rest.empty();) {
        progress.report(1 - 1.0 * rest.size() / text.size());
        std::vector<Piece> pieces;
        for (; !rest.empty() && pieces.size() < piecesAtOnce; rest.remove_prefix(pieces.back().text.size()))
            pieces.push_back({rest.substr(0, std::min(rest.find(lineEnd, pieceBytes), rest.size()) + 1)});
        parallelFor(sizeOf(pieces), [&](int i) {
            CsvParser parser(separator);
            pieces[i].cells = parser.parse(pieces[i].text, lineEnd, progress);
            pieces[i].lines = parser.lines();
        });
        for (Piece& piece : pieces) {
            if (!piece.cells) {
                // The cut may have gone through a quoted value, so the rest is parsed in one.
                CsvParser parser(separator);
                piece.cells = parser.parse(text.substr(piece.text.data() - text.data()), lineEnd, progress);
                if (!piece.cells)
                    fail(ErrorKind::BadInput,
                         tr("A quote that opens on line %1 is never closed.").arg(lines + parser.rowLine()));
                grid.append(std::move(*piece.cells), lines);
                return grid;
            }
            grid.append(std::move(*piece.cells), std::exchange(lines, lines + piece.lines));
        }
    }
    return grid;
}

/// A name, and below it only numbers such as 72,5.
bool isOneColumnWithDecimalCommas(std::string_view text)
{
    static const QRegularExpression pattern(uR"(^[^,;\t|\r\n]+(?:[\r\n]+-?\d+(?:,\d+)?)+,?\s*-?$)"_s);
    const QString lines = toQt(text.substr(0, 2000));
    return lines.contains(u',') && lines.contains(pattern);
}

/// The separator that gives the most of the first lines one and the same number of fields.
char findSeparator(std::string_view text)
{
    if (isOneColumnWithDecimalCommas(text))
        return ';';
    char best = ',';
    int bestAgreement = 0;
    for (const char candidate : {'\t', ';', ',', '|'}) {
        std::vector<int> markCounts{0};
        bool quoted = false;
        for (const char byte : text.substr(0, 1 << 18)) {
            quoted ^= byte == '"';
            markCounts.back() += !quoted && byte == candidate;
            if (!quoted && (byte == '\n' || byte == '\r') && markCounts.back() > 0)
                markCounts.push_back(0);
        }
        std::erase(markCounts, 0);
        const int agreement =
            markCounts.empty() ? 0 : std::ranges::max(tally(markCounts, std::ranges::max(markCounts) + 1));
        if (agreement > bestAgreement) {
            best = candidate;
            bestAgreement = agreement;
        }
    }
    return best;
}

QByteArray toUtf8(const QByteArray& bytes)
{
    const auto encoding = QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8);
    // Decoding a large file only to encode it again would take as long as parsing it.
    if (encoding == QStringConverter::Utf8 && bytes.isValidUtf8())
        return bytes;
    const QString text = QStringDecoder(encoding, QStringDecoder::Flag::Stateless)(bytes);
    if (const auto bad = text.indexOf(QChar::ReplacementCharacter); bad >= 0)
        fail(ErrorKind::BadInput, tr("Line %1 is not UTF-8 text. Save the file as \"CSV UTF-8\".")
                                      .arg(QStringView(text).first(bad).count(u'\n') + 1));
    return text.toUtf8();
}

} // namespace

CellGrid readCsvCells(const QByteArray& bytes, const Progress& progress)
{
    const QByteArray utf8 = toUtf8(bytes);
    std::string_view text(utf8.constData(), utf8.size());
    if (text.starts_with("\xEF\xBB\xBF"))
        text.remove_prefix(3);
    const bool declaresSeparator = text.starts_with("sep=") && text.size() > 4 && std::strchr(",;\t|: ", text[4]);
    return declaresSeparator ? parseInPieces(text.substr(5), text[4], progress)
                             : parseInPieces(text, findSeparator(text), progress);
}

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

} // namespace nico
