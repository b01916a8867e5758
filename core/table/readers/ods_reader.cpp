// OpenDocument spreadsheets, after ODF 1.3 part 3, section 9.
#include "core/base/text/text.h"
#include "core/table/readers/workbook.h"
#include "core/table/table.h"
#include <QRegularExpression>

namespace nico {
namespace {

/// Reads on to the cell's end.
QString odsCellText(QXmlStreamReader& xml)
{
    const QString number = attributeOf(xml, u"value"), date = attributeOf(xml, u"date-value"),
                  boolean = attributeOf(xml, u"boolean-value");
    const bool isText = attributeOf(xml, u"value-type") == u"string",
               isFormula = !attributeOf(xml, u"formula").isEmpty();
    const bool isCalledError = std::ranges::any_of(xml.attributes(), [](const QXmlStreamAttribute& attribute) {
        return attribute.name() == u"value-type" && attribute.value() == u"error";
    });
    QString shown;
    for (int depth = 0; depth >= 0 && !xml.hasError();) {
        xml.readNext();
        if (xml.isStartElement() && xml.name() == u"annotation") {
            xml.skipCurrentElement();
        } else if (xml.isStartElement()) {
            ++depth;
            if (xml.name() != u"span" && xml.name() != u"a")
                shown += u' ';
        } else if (xml.isEndElement()) {
            --depth;
        } else if (xml.isCharacters()) {
            shown += xml.text();
        }
    }
    // An error is stored with the value 0.
    static const QRegularExpression error(uR"(^\s*(#[\w/]+[!?]?|Err:\d+)\s*$)"_s), padded(uR"(^\s*0[\d ()-]*\d\s*$)"_s);
    if (isCalledError || (isFormula && shown.contains(error)))
        return {};
    if (!isText && !number.isEmpty())
        return shown.contains(padded) ? shown : unambiguousNumber(number);
    const QString typed = date.isEmpty() ? boolean : date;
    return typed.isEmpty() ? shown : typed;
}

/// Equal neighbours are stored once with a count, and the empty rest of a sheet is one of them.
int repeatsOf(const QXmlStreamReader& xml, QStringView attribute, int limit)
{
    return std::clamp(attributeOf(xml, attribute).toInt(), 1, limit + 1);
}

} // namespace

std::vector<Sheet> readOdsSheets(const WorkbookArchive& archive, const Progress& progress)
{
    std::vector<Sheet> sheets;
    int line = 0;
    QString style;
    QStringList hiddenStyles;
    archive.forEachElement(u"content.xml"_s, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"style")
            style = attributeOf(xml, u"name");
        if (xml.name() == u"table-properties" && attributeOf(xml, u"display") == u"false")
            hiddenStyles << style;
        if (xml.name() == u"table") {
            sheets.push_back({attributeOf(xml, u"name"), {}, hiddenStyles.contains(attributeOf(xml, u"style-name"))});
            line = 0;
        }
        if (xml.name() != u"table-row" || sheets.empty())
            return;
        const int rows = repeatsOf(xml, u"number-rows-repeated", maxTableRows);
        std::vector<std::pair<std::string, int>> runs;
        while (xml.readNextStartElement()) {
            const int columns = repeatsOf(xml, u"number-columns-repeated", maxTableColumns);
            runs.emplace_back(odsCellText(xml).trimmed().toStdString(), columns);
        }
        while (!runs.empty() && runs.back().first.empty())
            runs.pop_back();
        for (const auto& [text, columns] : runs)
            archive.addUnpackedSize((1.0 * rows * columns - 1) * (sizeOf(text) + bytesPerCell));
        for (int copy = 1; copy <= rows && !runs.empty(); ++copy) {
            progress.throwIfCancelled();
            for (const auto& [text, columns] : runs)
                for (int i = 0; i < columns; ++i)
                    sheets.back().cells.addCell(text);
            sheets.back().cells.endRow(line + copy);
        }
        line = std::min(line + rows, 2 * maxTableRows);
    });
    return sheets;
}

} // namespace nico
