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
    [[nodiscard]] QString ledger() const { return path + "/clinic.ledger"; }
    [[nodiscard]] QString auditHead() const { return path + "/audit.head"; }
    [[nodiscard]] QString backups() const { return path + "/backups"; }
    /// Names the folder of the daily backups, for when the database can no longer say.
    [[nodiscard]] QString backupPointer() const { return path + "/backup-folder.txt"; }
    /// It exists while the clinic is being made, and after that was cut short.
    [[nodiscard]] QString unfinishedMark() const { return path + "/unfinished"; }
    /// It exists from when damage is found in the database until a check finds none.
    [[nodiscard]] QString damageMark() const { return path + "/damaged"; }

    [[nodiscard]] bool holdsClinic() const;
    /// Throws unless it does.
    void requireClinic() const;
    /// Whether the file is one of those that make up a clinic.
    static bool isOwnFile(const QString& path);
};

/// The folder of a clinic that is being made. Unless it is kept, it is left as it was found; after a crash it
/// counts as empty.
class NewFolder : public ClinicFolder {
public:
    /// Throws unless the folder is new or empty.
    explicit NewFolder(const QString& folder);
    ~NewFolder();
    Q_DISABLE_COPY_MOVE(NewFolder)

    void keep();

private:
    void clear() const;

    bool m_existed;
    QLockFile m_mark;
};

/// Says that a program on this computer has the clinic open. SQLite's shared memory does not reach across a
/// network, so two computers would damage the database.
class FolderClaim {
public:
    /// Throws if another computer has a claim, or if the folder is read-only. On a full disk the claim waits for the
    /// first change, so that the clinic can still be read.
    explicit FolderClaim(const ClinicFolder& folder);

    /// Throws unless the claim is held, or can be made now.
    void require();

private:
    void tryToClaim();

    QString m_folder;
    QLockFile m_lock;
};

} // namespace nico
