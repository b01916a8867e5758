#include "core/table/readers/workbook.h"

#include "core/base/system/files.h"
#include "core/base/text/text.h"

#include <QIODevice>

#include <zip.h>

namespace nico {
namespace {

/// Unpacks a part as it is read, and never more of it than the archive declares.
class UnpackedPart : public QIODevice {
public:
    UnpackedPart(zip_t* archive, const zip_stat_t& entry)
        : m_file(zip_fopen_index(archive, entry.index, 0), zip_fclose), m_bytesLeft(static_cast<qint64>(entry.size))
    {
        QIODevice::open(ReadOnly | Unbuffered);
    }

    /// Reads on to the end, where the library checks the part's checksum.
    bool isIntact()
    {
        while (!read(1 << 16).isEmpty()) {
        }
        return m_file && m_bytesLeft == 0;
    }
    [[nodiscard]] bool isSequential() const override { return true; }

private:
    qint64 readData(char* data, qint64 maxSize) override
    {
        const qint64 count = m_file ? zip_fread(m_file.get(), data, maxSize) : -1;
        m_bytesLeft -= count;
        if (count < 0 || m_bytesLeft < 0)
            m_file.reset();
        return m_file ? count : -1;
    }
    qint64 writeData(const char*, qint64) override { return -1; }

    std::unique_ptr<zip_file_t, decltype(&zip_fclose)> m_file;
    qint64 m_bytesLeft;
};

} // namespace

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
    addUnpackedSize(static_cast<double>(entry.size));
    UnpackedPart content(m_archive, entry);
    QXmlStreamReader xml(&content);
    while (!xml.atEnd())
        if (xml.readNext() == QXmlStreamReader::StartElement)
            visit(xml);
    if (!content.isIntact())
        fail(ErrorKind::BadInput, tr("The workbook is damaged."));
    if (xml.hasError())
        fail(ErrorKind::BadInput, tr("The workbook is damaged in its part %1: %2").arg(part, xml.errorString()));
}

void WorkbookArchive::addUnpackedSize(double bytes) const
{
    m_unpackedBytes += bytes;
    if (m_unpackedBytes > largestFileMegabytes * 1024.0 * 1024)
        fail(ErrorKind::BadInput,
             tr("Unpacked, the workbook is over the limit of %1 MB. Save it as CSV.").arg(largestFileMegabytes));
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
    const bool hasThreeDecimals =
        stored.size() > 4 && stored[stored.size() - 4] == u'.' && !stored.contains(u'e', Qt::CaseInsensitive);
    return hasThreeDecimals ? stored + u'0' : stored;
}

} // namespace nico
