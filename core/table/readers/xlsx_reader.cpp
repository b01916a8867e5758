// Office Open XML workbooks, after ECMA-376 part 1, section 18.
#include "core/base/text/text.h"
#include "core/table/readers/workbook.h"
#include "core/table/table.h"

#include <QDateTime>
#include <QRegularExpression>
#include <QTimeZone>

namespace nico {
namespace {

/// The text of a string item, without its phonetic guides.
QString richText(QXmlStreamReader& xml)
{
    QString text;
    for (int depth = 0; depth >= 0 && !xml.hasError();) {
        if (!xml.readNextStartElement())
            --depth;
        else if (xml.name() == u"t")
            text += xml.readElementText();
        else if (xml.name() == u"r")
            ++depth;
        else
            xml.skipCurrentElement();
    }
    return text.remove(u"_x000D_"_s);
}

/// For each cell style, whether it shows a number as a date.
std::vector<bool> dateStyles(const WorkbookArchive& archive)
{
    static const QRegularExpression literals(uR"("[^"]*"|\[[^\]]*\]|[\\_*].)"_s), dayOrYear(u"[dyDY]"_s);
    QHash<int, QString> codes;
    std::vector<bool> styles;
    archive.forEachElement(u"xl/styles.xml"_s, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"numFmt" && styles.empty())
            codes[attributeOf(xml, u"numFmtId").toInt()] = attributeOf(xml, u"formatCode").remove(literals);
        if (xml.name() != u"cellXfs")
            return;
        for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
            const int format = attributeOf(xml, u"numFmtId").toInt();
            const bool builtInDate = (format >= 14 && format <= 17) || format == 22 || (format >= 27 && format <= 31) ||
                                     (format >= 50 && format <= 58);
            styles.push_back(codes.contains(format) ? codes[format].contains(dayOrYear) : builtInDate);
        }
    });
    return styles;
}

/// 28 for "AB12", and 0 for a cell with no reference.
int columnNumber(const QString& reference)
{
    int number = 0;
    for (const QChar letter : reference.left(3))
        if (letter.isLetter())
            number = 26 * number + (letter.toUpper().unicode() - 'A') % 26 + 1;
    return number;
}

class XlsxReader {
public:
    XlsxReader(const WorkbookArchive& archive, const Progress& progress)
        : m_archive(archive), m_progress(progress), m_dateStyles(dateStyles(archive))
    {
        archive.forEachElement(u"xl/sharedStrings.xml"_s, [this](QXmlStreamReader& xml) {
            if (xml.name() == u"si")
                m_strings << richText(xml);
        });
    }

    std::vector<Sheet> sheets()
    {
        QHash<QString, QString> parts;
        m_archive.forEachElement(u"xl/_rels/workbook.xml.rels"_s, [&](QXmlStreamReader& xml) {
            const QString target = attributeOf(xml, u"Target");
            parts[attributeOf(xml, u"Id")] = target.startsWith(u'/') ? target.mid(1) : u"xl/"_s + target;
        });
        std::vector<Sheet> sheets;
        m_archive.forEachElement(u"xl/workbook.xml"_s, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"workbookPr" && QStringList{u"1"_s, u"true"_s}.contains(attributeOf(xml, u"date1904")))
                m_epoch = QDate(1904, 1, 1);
            if (xml.name() == u"sheet")
                sheets.push_back({attributeOf(xml, u"name"), cellsIn(parts.value(attributeOf(xml, u"id")))});
        });
        return sheets;
    }

private:
    CellGrid cellsIn(const QString& part)
    {
        CellGrid grid;
        int line = 0;
        m_archive.forEachElement(part, [&](QXmlStreamReader& xml) {
            if (xml.name() != u"row")
                return;
            m_progress.throwIfCancelled();
            line = std::max(attributeOf(xml, u"r").toInt(), std::min(line, maxTableRows) + 1);
            for (int column = 0; xml.readNextStartElement(); ++column) {
                const int storedColumn = columnNumber(attributeOf(xml, u"r")) - 1;
                m_archive.addUnpackedSize(std::max(storedColumn - column, 0) * bytesPerCell);
                for (; column < storedColumn; ++column)
                    grid.addCell({});
                grid.addCell(cellText(xml).toStdString());
            }
            grid.endRow(line);
        });
        return grid;
    }

    QString cellText(QXmlStreamReader& xml) const
    {
        const QString type = attributeOf(xml, u"t");
        const size_t style = attributeOf(xml, u"s").toUInt();
        QString value;
        while (xml.readNextStartElement()) {
            if (xml.name() == u"v")
                value = xml.readElementText();
            else if (xml.name() == u"is")
                value = richText(xml);
            else
                xml.skipCurrentElement();
        }
        if (value.isEmpty() || type == u"e")
            return {};
        if (type == u"s") {
            value = m_strings.value(value.toInt());
            m_archive.addUnpackedSize(sizeOf(value));
            return value;
        }
        if (type == u"b")
            return value == u"1" ? u"true"_s : u"false"_s;
        if (!type.isEmpty() && type != u"n")
            return value;
        constexpr double maxSerialDate = 2'958'465;
        const bool hasDateStyle = style < m_dateStyles.size() && m_dateStyles[style];
        if (const double days = value.toDouble(); hasDateStyle && days >= 0 && days < maxSerialDate)
            return m_epoch.startOfDay(QTimeZone::utc())
                .addSecs(std::llround(days * secondsPerDay))
                .toString(u"yyyy-MM-dd HH:mm:ss");
        return unambiguousNumber(value);
    }

    const WorkbookArchive& m_archive;
    const Progress& m_progress;
    std::vector<bool> m_dateStyles;
    QStringList m_strings;
    QDate m_epoch{1899, 12, 30};
};

} // namespace

std::vector<Sheet> readXlsxSheets(const WorkbookArchive& archive, const Progress& progress)
{
    return XlsxReader(archive, progress).sheets();
}

} // namespace nico
