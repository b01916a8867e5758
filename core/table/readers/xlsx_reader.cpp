// Office Open XML workbooks, after ECMA-376 part 1, section 18.
#include "core/base/text/text.h"
#include "core/table/readers/workbook.h"
#include "core/table/table.h"

#include <QDateTime>
#include <QDir>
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

struct Relationship {
    QString id;
    /// The last word of its address.
    QString type;
    QString part;
};

/// Of a part, or with an empty name of the package. Programs are free to put the parts anywhere.
std::vector<Relationship> relationshipsOf(const WorkbookArchive& archive, const QString& part)
{
    const QString folder = part.left(part.lastIndexOf(u'/') + 1);
    std::vector<Relationship> found;
    archive.forEachElement(folder + u"_rels/"_s + part.mid(folder.size()) + u".rels"_s, [&](QXmlStreamReader& xml) {
        const QString target = attributeOf(xml, u"Target");
        found.push_back({attributeOf(xml, u"Id"), attributeOf(xml, u"Type").section(u'/', -1),
                         QDir::cleanPath(target.startsWith(u'/') ? target.mid(1) : folder + target)});
    });
    return found;
}

QString partWith(const std::vector<Relationship>& relationships, QString Relationship::*field, const QString& value,
                 const QString& usual = {})
{
    const auto found = std::ranges::find(relationships, value, field);
    return found == relationships.end() ? usual : found->part;
}

struct NumberFormat {
    bool isDate = false;
    /// Such as "00000 000000", if it fills a whole number up with zeros.
    QString digits;

    static NumberFormat builtIn(int id)
    {
        const auto within = [id](int first, int last) { return id >= first && id <= last; };
        return {within(14, 17) || id == 22 || within(27, 31) || within(34, 36) || within(50, 58)};
    }

    static NumberFormat fromCode(const QString& code)
    {
        static const QRegularExpression literals(uR"("[^"]*"|\[[^\]]*\]|[\\_*].)"_s), dayOrYear(u"[dyDY]"_s),
            marks(uR"(\[[^\]]*\]|["\\])"_s), onlyDigits(uR"(^[(]?0[0# ()-]*[0#]$)"_s);
        const QString shown = code.section(u';', 0, 0).remove(marks);
        return {QString(code).remove(literals).contains(dayOrYear), shown.contains(onlyDigits) ? shown : QString()};
    }

    [[nodiscard]] QString withZeros(QString number) const
    {
        QString shown;
        for (auto place = digits.rbegin(); place != digits.rend(); ++place) {
            const bool takesDigit = (*place == u'0' || *place == u'#') && !number.isEmpty();
            if (takesDigit || *place != u'#')
                shown.prepend(takesDigit ? number.back() : *place);
            number.chop(takesDigit ? 1 : 0);
        }
        return number + shown;
    }
};

/// One for each cell style.
std::vector<NumberFormat> formatsIn(const WorkbookArchive& archive, const QString& part)
{
    QHash<int, QString> codes;
    std::vector<NumberFormat> formats;
    archive.forEachElement(part, [&](QXmlStreamReader& xml) {
        if (xml.name() == u"numFmt" && formats.empty())
            codes[attributeOf(xml, u"numFmtId").toInt()] = attributeOf(xml, u"formatCode").left(longestLine);
        if (xml.name() != u"cellXfs")
            return;
        for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
            const int id = attributeOf(xml, u"numFmtId").toInt();
            formats.push_back(codes.contains(id) ? NumberFormat::fromCode(codes[id]) : NumberFormat::builtIn(id));
        }
    });
    return formats;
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
        : m_archive(archive), m_progress(progress),
          m_workbook(
              partWith(relationshipsOf(archive, {}), &Relationship::type, u"officeDocument"_s, u"xl/workbook.xml"_s)),
          m_parts(relationshipsOf(archive, m_workbook)),
          m_formats(formatsIn(archive, partWith(m_parts, &Relationship::type, u"styles"_s, u"xl/styles.xml"_s)))
    {
        archive.forEachElement(partWith(m_parts, &Relationship::type, u"sharedStrings"_s, u"xl/sharedStrings.xml"_s),
                               [this](QXmlStreamReader& xml) {
                                   if (xml.name() == u"si")
                                       m_strings << richText(xml);
                               });
    }

    std::vector<Sheet> sheets()
    {
        std::vector<Sheet> sheets;
        m_archive.forEachElement(m_workbook, [&](QXmlStreamReader& xml) {
            if (xml.name() == u"workbookPr" && QStringList{u"1"_s, u"true"_s}.contains(attributeOf(xml, u"date1904")))
                m_epoch = QDate(1904, 1, 1);
            if (xml.name() == u"sheet")
                sheets.push_back({attributeOf(xml, u"name"),
                                  cellsIn(partWith(m_parts, &Relationship::id, attributeOf(xml, u"id"))),
                                  attributeOf(xml, u"state").contains(u"hidden", Qt::CaseInsensitive)});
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
        const NumberFormat format = style < m_formats.size() ? m_formats[style] : NumberFormat();
        if (!format.digits.isEmpty() && std::ranges::all_of(value, [](QChar digit) { return digit.isDigit(); }))
            return format.withZeros(value);
        if (const double days = value.toDouble(); format.isDate && days >= 0 && days < maxSerialDate)
            return m_epoch.startOfDay(QTimeZone::utc())
                .addSecs(std::llround(days * secondsPerDay))
                .toString(u"yyyy-MM-dd HH:mm:ss");
        return unambiguousNumber(value);
    }

    const WorkbookArchive& m_archive;
    const Progress& m_progress;
    QString m_workbook;
    std::vector<Relationship> m_parts;
    std::vector<NumberFormat> m_formats;
    QStringList m_strings;
    QDate m_epoch{1899, 12, 30};
};

} // namespace

std::vector<Sheet> readXlsxSheets(const WorkbookArchive& archive, const Progress& progress)
{
    return XlsxReader(archive, progress).sheets();
}

} // namespace nico
