#include "core/table/readers/csv.h"

#include "core/base/text/text.h"
#include "core/numeric/parallel.h"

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
            if (m_betweenRows && m_grid.tryAddSimpleRow(line, m_separator, m_line))
                continue;
            // A stray quote inside a value is let through. But one that seems to open a value of many lines would
            // swallow the rows up to the next, so such a value must be closed by the rules.
            csv_set_opts(&m_parser, m_betweenRows ? 0 : CSV_STRICT);
            if (m_betweenRows) {
                m_rowLine = m_line;
                m_betweenRows = line.find_first_not_of(" \t\r\n") == std::string_view::npos;
            }
            const size_t parsed = csv_parse(&m_parser, line.data(), length, onCell, onRowEnd, this);
            if (m_failure)
                std::rethrow_exception(m_failure);
            if (parsed != length)
                return std::nullopt;
        }
        csv_set_opts(&m_parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&m_parser, onCell, onRowEnd, this) != 0)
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

    static void onCell(void* text, size_t size, void* context)
    {
        guarded(context, [&](CsvParser& self) { self.m_grid.addCell({static_cast<const char*>(text), size}); });
    }

    static void onRowEnd(int, void* context)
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

/// Parses chunks of whole lines in parallel, a few at a time so that a table past the limits is refused early.
CellGrid parseInChunks(std::string_view text, char separator, const Progress& progress)
{
    constexpr size_t chunkBytes = 1 << 20, chunksAtOnce = 16;
    const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
    struct Chunk {
        std::string_view text;
        std::optional<CellGrid> cells;
        int lines = 0;
    };
    CellGrid grid;
    grid.separator = separator;
    int lines = 0;
    for (std::string_view rest = text; !rest.empty();) {
        progress.report(1 - 1.0 * rest.size() / text.size());
        std::vector<Chunk> chunks;
        while (!rest.empty() && chunks.size() < chunksAtOnce) {
            const size_t cut = std::min(rest.find(lineEnd, chunkBytes), rest.size());
            chunks.push_back({rest.substr(0, cut + 1)});
            rest.remove_prefix(chunks.back().text.size());
        }
        parallelFor(sizeOf(chunks), [&](int i) {
            CsvParser parser(separator);
            chunks[i].cells = parser.parse(chunks[i].text, lineEnd, progress);
            chunks[i].lines = parser.lines();
        });
        for (Chunk& chunk : chunks) {
            if (!chunk.cells) {
                // The cut may have gone through a quoted value, so the rest is parsed in one.
                CsvParser parser(separator);
                chunk.cells = parser.parse(text.substr(chunk.text.data() - text.data()), lineEnd, progress);
                if (!chunk.cells)
                    fail(ErrorKind::BadInput,
                         tr("A quote that opens on line %1 is never closed.").arg(lines + parser.rowLine()));
                grid.append(std::move(*chunk.cells), lines);
                return grid;
            }
            grid.append(std::move(*chunk.cells), lines);
            lines += chunk.lines;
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

/// The first lines that have this separator, and again those that have its commonest number.
int scoreOfSeparator(std::string_view text, char separator)
{
    constexpr size_t sampleBytes = 1 << 18;
    const std::string_view sample = text.substr(0, sampleBytes);
    std::vector<int> countOfLine{0};
    bool isQuoted = false, isAfterSemicolon = false;
    for (size_t i = 0; i < sample.size(); ++i) {
        const char byte = sample[i];
        const auto isDigit = [&](size_t at) { return at < sample.size() && sample[at] >= '0' && sample[at] <= '9'; };
        isQuoted ^= byte == '"';
        if (isQuoted)
            continue;
        isAfterSemicolon |= byte == ';' || byte == '\t';
        const bool isDecimalComma = byte == ',' && isAfterSemicolon && isDigit(i - 1) && isDigit(i + 1);
        countOfLine.back() += byte == separator && !isDecimalComma;
        if (byte == '\n' || byte == '\r') {
            countOfLine.push_back(0);
            isAfterSemicolon = false;
        }
    }
    std::erase(countOfLine, 0);
    return countOfLine.empty()
               ? 0
               : sizeOf(countOfLine) + std::ranges::max(tally(countOfLine, std::ranges::max(countOfLine) + 1));
}

char findSeparator(std::string_view text)
{
    if (isOneColumnWithDecimalCommas(text))
        return ';';
    constexpr std::array candidates{'\t', ';', ',', '|'};
    std::vector<int> scores(candidates.size());
    std::ranges::transform(candidates, scores.begin(),
                           [&](char candidate) { return scoreOfSeparator(text, candidate); });
    return std::ranges::max(scores) > 0 ? candidates[argMax(scores)] : ',';
}

QByteArray toUtf8(const QByteArray& bytes, const QString& named)
{
    const auto marked = QStringConverter::encodingForData(bytes);
    const QByteArray usual = QStringConverter::nameForEncoding(marked.value_or(QStringConverter::Utf8));
    const QByteArray encoding = marked || named.isEmpty() ? usual : named.toLatin1();
    // Decoding a large file only to encode it again would take as long as parsing it.
    if (encoding == "UTF-8" && bytes.isValidUtf8())
        return bytes;
    QStringDecoder decoder(encoding.constData(), QStringDecoder::Flag::Stateless);
    if (!decoder.isValid())
        fail(ErrorKind::BadInput, tr("\"%1\" is not the name of an encoding, such as windows-1252.").arg(named));
    const QString text = decoder(bytes);
    if (const auto bad = text.indexOf(QChar::ReplacementCharacter); bad >= 0)
        fail(ErrorKind::BadInput,
             tr("Line %1 is not %2 text. Choose the file's encoding (--encoding NAME). For a plain CSV, Excel uses "
                "windows-1252 in western Europe and the Americas, windows-1254 in Turkey and windows-949 in Korea.")
                 .arg(QStringView(text).first(bad).count(u'\n') + 1)
                 .arg(toQt(encoding.constData())));
    return text.toUtf8();
}

} // namespace

CellGrid readCsvCells(const QByteArray& bytes, const Progress& progress, const QString& encoding)
{
    const QByteArray utf8 = toUtf8(bytes, encoding);
    std::string_view text(utf8.constData(), utf8.size());
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF", declaration = "sep=";
    if (text.starts_with(byteOrderMark))
        text.remove_prefix(byteOrderMark.size());
    if (text.starts_with(declaration) && text.size() > declaration.size())
        if (const char declared = text[declaration.size()]; std::strchr(",;\t|: ", declared))
            return parseInChunks(text.substr(declaration.size() + 1), declared, progress);
    return parseInChunks(text, findSeparator(text), progress);
}

} // namespace nico
