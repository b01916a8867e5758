#include "core/table/workbook.h"

#include "core/text/files.h"
#include "core/text/text.h"

#include <zip.h>

namespace nico {

WorkbookArchive::WorkbookArchive(const QByteArray& bytes)
{
    zip_source_t* source = zip_source_buffer_create(bytes.constData(), bytes.size(), 0, nullptr);
    m_archive = source ? zip_open_from_source(source, ZIP_RDONLY, nullptr) : nullptr;
    if (!m_archive) {
        zip_source_free(source);
        fail(ErrorKind::BadInput, tr("The workbook is damaged."));
    }
}

WorkbookArchive::~WorkbookArchive()
{
    zip_discard(m_archive);
}

bool WorkbookArchive::has(const QString& part) const
{
    return zip_name_locate(m_archive, part.toUtf8().constData(), ZIP_FL_NOCASE) >= 0;
}

void WorkbookArchive::forEachElement(const QString& part, const std::function<void(QXmlStreamReader&)>& visit) const
{
    zip_stat_t entry{};
    if (zip_stat(m_archive, part.toUtf8().constData(), ZIP_FL_NOCASE, &entry) != 0)
        return;
    if (entry.size > zip_uint64_t{largestFileMegabytes} << 20)
        fail(ErrorKind::BadInput,
             tr("Unpacked, the workbook is over the limit of %1 MB. Save it as CSV.").arg(largestFileMegabytes));
    QByteArray content(static_cast<qsizetype>(entry.size), 0);
    const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(zip_fopen_index(m_archive, entry.index, 0),
                                                                  zip_fclose);
    // Asking for one more byte than there is makes the library check the part's checksum.
    char beyond = 0;
    if (!file || zip_fread(file.get(), content.data(), entry.size) != content.size() ||
        zip_fread(file.get(), &beyond, 1) != 0)
        fail(ErrorKind::BadInput, tr("The workbook is damaged."));
    QXmlStreamReader xml(content);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement)
            visit(xml);
    if (xml.hasError())
        fail(ErrorKind::BadInput, tr("The workbook is damaged in its part %1: %2").arg(part, xml.errorString()));
}

QString attributeOf(const QXmlStreamReader& xml, QStringView name)
{
    for (const QXmlStreamAttribute& attribute : xml.attributes())
        if (attribute.name() == name)
            return attribute.value().toString();
    return {};
}

QString unambiguousNumber(const QString& stored)
{
    return stored.size() > 4 && stored[stored.size() - 4] == u'.' && !stored.contains(u'e', Qt::CaseInsensitive)
               ? stored + u'0'
               : stored;
}

} // namespace nico
