#include "core/table/csv.h"

#include "core/table/cell_values.h"
#include "core/text/text.h"

#include <QStringDecoder>

#include <csv.h>

#include <cstring>

namespace nico {
namespace {

/// Feeds libcsv a line at a time, so that each row knows where it began.
class CsvParser {
public:
    explicit CsvParser(char separator)
    {
        csv_init(&m_parser, 0);
        csv_set_delim(&m_parser, separator);
        m_grid.separator = separator;
    }
    ~CsvParser() { csv_free(&m_parser); }
    Q_DISABLE_COPY_MOVE(CsvParser)

    /// Empty if a quote is never closed; `rowLine` then says where.
    std::optional<CellGrid> parse(std::string_view text, const Progress& progress)
    {
        const char lineEnd = text.find('\n') == std::string_view::npos ? '\r' : '\n';
        for (size_t start = 0; start < text.size(); ++m_line) {
            const size_t length = std::min(text.find(lineEnd, start), text.size() - 1) + 1 - start;
            const std::string_view line = text.substr(start, length);
            if (m_betweenRows) {
                m_rowLine = m_line;
                m_betweenRows = line.find_first_not_of(" \t\r\n") == std::string_view::npos;
            }
            const size_t parsed = csv_parse(&m_parser, line.data(), length, takeCell, takeRow, this);
            if (m_failure)
                std::rethrow_exception(m_failure);
            if (parsed != length)
                return std::nullopt;
            if (m_line % 4096 == 0)
                progress.report(static_cast<double>(start) / text.size());
            start += length;
        }
        // A stray quote inside a value is let through, but one that never closes would swallow the rest of the file.
        csv_set_opts(&m_parser, CSV_STRICT | CSV_STRICT_FINI);
        if (csv_fini(&m_parser, takeCell, takeRow, this) != 0)
            return std::nullopt;
        if (m_failure)
            std::rethrow_exception(m_failure);
        return std::move(m_grid);
    }

    [[nodiscard]] int rowLine() const { return m_rowLine; }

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

    csv_parser m_parser{};
    CellGrid m_grid;
    std::exception_ptr m_failure;
    int m_line = 1;
    int m_rowLine = 1;
    bool m_betweenRows = true;
};

/// The separator that gives the most of the first lines one and the same number of fields.
char findSeparator(std::string_view text)
{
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
    const QString text =
        QStringDecoder(QStringConverter::encodingForData(bytes).value_or(QStringConverter::Utf8))(bytes);
    if (const auto bad = text.indexOf(QChar::ReplacementCharacter); bad >= 0)
        fail(ErrorKind::BadInput, tr("Line %1 is not UTF-8 text. Save the file as \"CSV UTF-8\".")
                                      .arg(QStringView(text).first(bad).count(u'\n') + 1));
    return text.toUtf8();
}

} // namespace

CellGrid readCsvCells(const QByteArray& bytes, const Progress& progress)
{
    QByteArray utf8 = toUtf8(bytes);
    const char declared = utf8.startsWith("sep=") && utf8.size() > 4 ? utf8[4] : '\0';
    if (declared)
        utf8.replace(0, 5, "");
    const std::string_view text(utf8.constData(), utf8.size());
    CsvParser parser(declared ? declared : findSeparator(text));
    auto grid = parser.parse(text, progress);
    if (!grid)
        fail(ErrorKind::BadInput, tr("A quote that opens on line %1 is never closed.").arg(parser.rowLine()));
    return std::move(*grid);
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
