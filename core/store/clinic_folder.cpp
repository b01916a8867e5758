#include "core/store/clinic_folder.h"

#include "core/base/crypto/secret.h"
#include "core/base/system/files.h"
#include "core/base/text/text.h"

#include <QDir>
#include <QScopeGuard>
#include <QSysInfo>

namespace nico {
namespace {

const QStringList ownFiles{u"clinic.db*"_s, u"clinic.keys*"_s, u"clinic.ledger*"_s, u"audit.head*"_s};

[[noreturn]] void failToLock(const QString& folder)
{
    fail(ErrorKind::Storage, tr("Cannot write to the folder %1. It is read-only, or its disk is full.")
                                 .arg(QDir::toNativeSeparators(folder)));
}

} // namespace

ClinicFolder::ClinicFolder(const QString& folder) : path(QDir(folder).absolutePath()) {}

bool ClinicFolder::holdsClinic() const
{
    return (QFile::exists(keys()) || QFile::exists(database())) && !QFile::exists(unfinishedMark());
}

void ClinicFolder::requireClinic() const
{
    if (!holdsClinic())
        fail(ErrorKind::BadInput, tr("There is no clinic in %1.").arg(QDir::toNativeSeparators(path)));
}

bool ClinicFolder::isOwnFile(const QString& path)
{
    const QFileInfo file(QFileInfo(path).canonicalFilePath());
    return file.isFile() && QDir::match(ownFiles, file.fileName()) && ClinicFolder(file.path()).holdsClinic();
}

NewFolder::NewFolder(const QString& folder)
    : ClinicFolder(folder), m_existed(QFileInfo::exists(path)), m_mark(unfinishedMark())
{
    const bool isEmpty = QDir(path).isEmpty(QDir::AllEntries | QDir::Hidden | QDir::NoDotAndDotDot);
    const QString taken =
        tr("%1 is not empty. A new clinic needs a new or empty folder.").arg(QDir::toNativeSeparators(path));
    if (!isEmpty && !QFile::exists(unfinishedMark()))
        fail(ErrorKind::BadInput, taken);
    makePrivateFolder(path);
    QFile::setPermissions(path, QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
    m_mark.setStaleLockTime(1);
    if (!m_mark.tryLock())
        m_mark.error() == QLockFile::LockFailedError ? fail(ErrorKind::BadInput, taken) : failToLock(path);
    clear();
}

NewFolder::~NewFolder()
{
    if (!m_mark.isLocked())
        return;
    clear();
    m_mark.unlock();
    if (!m_existed)
        QDir().rmdir(path);
}

void NewFolder::keep()
{
    m_mark.unlock();
    // If a power cut brought the mark back, the clinic would count as unfinished.
    syncFolder(path);
}

void NewFolder::clear() const
{
    for (const QFileInfo& file : QDir(path).entryInfoList(ownFiles, QDir::Files))
        QFile::remove(file.filePath());
}

FolderClaim::FolderClaim(const ClinicFolder& folder)
    : m_folder(folder.path), m_lock(folder.path + u"/open-"_s + QString::fromLatin1(randomBytes(6).toHex()))
{
    tryToClaim();
}

void FolderClaim::require()
{
    if (!m_lock.isLocked())
        tryToClaim();
    if (!m_lock.isLocked())
        failToLock(m_folder);
}

void FolderClaim::tryToClaim()
{
    if (!m_lock.tryLock() && m_lock.error() == QLockFile::PermissionError)
        failToLock(m_folder);
    QFile::setPermissions(m_lock.fileName(), QFile::ReadOwner | QFile::WriteOwner);
    auto giveUp = qScopeGuard([this] { m_lock.unlock(); });

    for (const QFileInfo& file : QDir(m_folder).entryInfoList({u"open-????????????"_s}, QDir::Files)) {
        QLockFile other(file.filePath());
        QString host;
        if (other.getLockInfo(nullptr, &host, nullptr) && host != QSysInfo::machineHostName())
            fail(ErrorKind::Denied, tr("This clinic is open on the computer \"%1\", and a clinic serves one computer. "
                                       "Close it there. If that computer no longer has it open, delete the file %2.")
                                        .arg(host, QDir::toNativeSeparators(file.filePath())));
        // Taking it succeeds only if its program has crashed, and clears it away.
        other.setStaleLockTime(0);
        other.tryLock();
    }
    giveUp.dismiss();
}

} // namespace nico
