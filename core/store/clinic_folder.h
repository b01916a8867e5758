#pragma once

#include <QLockFile>
#include <QString>

namespace nico {

/// Where a clinic's files are.
struct ClinicFolder {
    QString path;

    explicit ClinicFolder(const QString& folder);

    [[nodiscard]] QString database() const { return path + "/clinic.db"; }
    [[nodiscard]] QString keys() const { return path + "/clinic.keys"; }
    [[nodiscard]] QString auditHead() const { return path + "/audit.head"; }
    [[nodiscard]] QString backups() const { return path + "/backups"; }
    /// It exists while the clinic is being made, and after that was cut short.
    [[nodiscard]] QString unfinishedMark() const { return path + "/unfinished"; }

    [[nodiscard]] bool holdsClinic() const;
    /// Throws unless it does.
    void requireClinic() const;
};

/// Throws if the path, which a user has given, is one of the files that make up a clinic.
void refuseClinicsOwnFile(const QString& path);

/// The folder of a clinic that is being made. Unless it is kept, it is left as it was found; after a crash it
/// counts as empty.
class NewFolder : public ClinicFolder {
public:
    /// Throws unless the folder is new or empty.
    explicit NewFolder(const QString& folder);
    ~NewFolder();
    Q_DISABLE_COPY_MOVE(NewFolder)

    void keep() { m_mark.unlock(); }

private:
    void clear() const;

    bool m_existed;
    QLockFile m_mark;
};

/// Says that a program on this computer has the clinic open. SQLite's shared memory does not reach across a
/// network, so two computers would damage the database.
class FolderClaim {
public:
    /// Throws if another computer has a claim, or if the folder cannot be written to.
    explicit FolderClaim(const ClinicFolder& folder);

private:
    QLockFile m_lock;
};

} // namespace nico
