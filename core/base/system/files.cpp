#include "core/base/system/files.h"

#include "core/base/text/text.h"

#include <QDir>
#include <QSaveFile>

#include <nlohmann/json.hpp>

#include <cerrno>

#ifndef _WIN32
#include <fcntl.h>
#include <unistd.h>
#endif

namespace nico {
namespace {

/// The folder above one that exists may be on another disk, or not be ours.
QString stagingPlaceOf(const QDir& folder)
{
    makePrivateFolder(QFileInfo(folder.path()).path());
    return folder.exists() ? folder.filePath(u"*"_s) : folder.path();
}

Json parseObject(const QByteArray& content, const QString& path)
{
    constexpr int deepest = 32;
    bool tooDeep = false;
    const auto limitDepth = [&](int depth, Json::parse_event_t, Json&) { return !(tooDeep |= depth > deepest); };
    Json json = Json::parse(content.begin(), content.end(), limitDepth, false);
    if (tooDeep || !json.is_object())
        fail(ErrorKind::BadInput,
             tr("%1 is damaged, or is not a file of Nicoscope's.").arg(QDir::toNativeSeparators(path)));
    return json;
}

} // namespace

QByteArray readFile(const QString& path, int maxMegabytes)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(file);
    const qint64 limit = qint64{maxMegabytes} << 20;
    QByteArray content;
    content.reserve(std::min(file.size(), limit));
    // A pipe or a device has no size to check beforehand.
    for (QByteArray piece; file.size() <= limit && content.size() <= limit && !(piece = file.read(1 << 20)).isEmpty();)
        content += piece;
    if (std::max<qint64>(file.size(), content.size()) > limit)
        fail(ErrorKind::BadInput,
             tr("%1 is over the limit of %2 MB.").arg(QDir::toNativeSeparators(path), formatNumber(maxMegabytes)));
    if (file.error() != QFile::NoError)
        failToRead(file);
    return content;
}

void failToRead(const QFile& file)
{
    fail(ErrorKind::BadInput,
         tr("Cannot read %1: %2.").arg(QDir::toNativeSeparators(file.fileName()), file.errorString()));
}

void syncFolder([[maybe_unused]] const QString& folder)
{
#ifndef _WIN32
    const int handle = ::open(QFile::encodeName(folder).constData(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    // Some folders may not be read, and some file systems cannot sync one. Neither is a reason to refuse them.
    if (handle < 0)
        return;
    const bool hasFailed = ::fsync(handle) != 0 && (errno == EIO || errno == ENOSPC);
    ::close(handle);
    if (hasFailed)
        fail(ErrorKind::Storage,
             tr("Cannot write %1: %2.").arg(QDir::toNativeSeparators(folder), tr("the disk is full or failing")));
#endif
}

FileWriter::FileWriter(const QString& path) : m_file(path)
{
    if (!m_file.open(QIODevice::WriteOnly))
        failToWrite();
    // A memory stick's file system has no permissions to set, and that is no reason to refuse it.
    m_file.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
}

void FileWriter::write(const QByteArray& content)
{
    InterruptHold::throwIfInterrupted();
    if (m_file.write(content) != content.size())
        failToWrite();
}

void FileWriter::commit()
{
    if (!m_file.flush() || !m_file.commit())
        failToWrite();
    // By way of a link, the file that was replaced is in another folder.
    syncFolder(QFileInfo(m_file.fileName()).canonicalPath());
}

void FileWriter::failToWrite() const
{
    // Qt has no words for a write that the disk took only a part of.
    const QString cause =
        errno == ENOSPC || m_file.error() == QFile::NoError ? tr("the disk is full or failing") : m_file.errorString();
    fail(ErrorKind::Storage, tr("Cannot write %1: %2.").arg(QDir::toNativeSeparators(m_file.fileName()), cause));
}

void writeFile(const QString& path, const QByteArray& content)
{
    FileWriter file(path);
    file.write(content);
    file.commit();
}

void makePrivateFolder(const QString& folder)
{
    if (QFileInfo(folder).isDir())
        return;
    QStringList changedFolders{QFileInfo(QDir(folder).absolutePath()).path()};
    while (!QFileInfo::exists(changedFolders.back()) && !QDir(changedFolders.back()).isRoot())
        changedFolders << QFileInfo(changedFolders.back()).path();
    if (!QDir().mkpath(folder))
        fail(ErrorKind::Storage, tr("Cannot create the folder %1.").arg(QDir::toNativeSeparators(folder)));
    QFile::setPermissions(folder, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    std::ranges::for_each(changedFolders, syncFolder);
}

StagingFolder::StagingFolder(const QString& besideFile)
    : QTemporaryDir(QFileInfo(besideFile).absolutePath() + u"/.nicoscope-staging"_s), m_inUse(path() + u"/in-use"_s)
{
    if (!isValid() || !m_inUse.tryLock())
        fail(ErrorKind::Storage,
             tr("Cannot write %1: %2.")
                 .arg(QDir::toNativeSeparators(besideFile), isValid() ? tr("the disk is full") : errorString()));
    clearAbandoned(QFileInfo(besideFile).absolutePath());
}

bool StagingFolder::clearAbandoned(const QString& folder)
{
    bool isClear = true;
    for (const QFileInfo& other : QDir(folder).entryInfoList({u".nicoscope-staging*"_s}, QDir::Dirs | QDir::Hidden)) {
        QLockFile lock(other.filePath() + u"/in-use"_s);
        // A program that lives holds its lock whatever the age, and one that crashed may have left it blank.
        lock.setStaleLockTime(1);
        if (!QFile::exists(lock.fileName()))
            continue;
        if (lock.tryLock()) {
            lock.unlock();
            QDir(other.filePath()).removeRecursively();
        }
        isClear &= !QFile::exists(other.filePath());
    }
    return isClear;
}

FolderWriter::FolderWriter(const QString& folder)
    : m_folder(QDir(folder).absolutePath()), m_staging(stagingPlaceOf(m_folder)),
      m_draft(m_staging.filePath(u"files"_s))
{
    makePrivateFolder(m_draft.path());
}

void FolderWriter::commit()
{
    std::error_code error;
    const auto move = [&](const QString& name) {
        std::filesystem::rename(m_draft.filesystemPath() / name.toStdU16String(),
                                m_folder.filesystemPath() / name.toStdU16String(), error);
        if (error)
            fail(ErrorKind::Storage,
                 tr("Cannot write %1: %2.")
                     .arg(QDir::toNativeSeparators(m_folder.filePath(name)), toQt(error.message())));
    };
    const bool existed = m_folder.exists();
    std::ranges::for_each(existed ? m_draft.entryList(QDir::Files) : QStringList{QString()}, move);
    syncFolder(existed ? m_folder.path() : QFileInfo(m_folder.path()).path());
}

QByteArray toBytes(const Json& json)
{
    return QByteArray::fromStdString(json.dump(2, ' ', false, Json::error_handler_t::replace)) + '\n';
}

void writeVersionedFile(const QString& path, FileFormat format, const Json& content)
{
    Json json{{"format", format.name}, {"version", format.version}};
    json.update(content);
    writeFile(path, toBytes(json));
}

Json readVersionedFile(const QString& path, FileFormat format)
{
    return parseVersioned(readFile(path), path, format);
}

Json parseVersioned(const QByteArray& content, const QString& path, FileFormat format)
{
    Json json = parseObject(content, path);
    if (json["format"] != format.name || !json["version"].is_number_unsigned())
        fail(ErrorKind::BadInput,
             tr("%1 is damaged, or is no \"%2\" file.").arg(QDir::toNativeSeparators(path), toQt(format.name)));
    if (json["version"] > format.version)
        fail(ErrorKind::Denied, tr("%1 was saved by a newer Nicoscope. Install that version to open it.")
                                    .arg(QDir::toNativeSeparators(path)));
    return json;
}

} // namespace nico
