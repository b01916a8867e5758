#pragma once

#include "core/base/json.h"
#include "core/base/system/interrupt_hold.h"

#include <QByteArray>
#include <QDir>
#include <QFile>
#include <QLockFile>
#include <QSaveFile>
#include <QTemporaryDir>

namespace nico {

inline constexpr int largestFileMegabytes = 500;

/// Throws for a file that cannot be read or is over the limit.
QByteArray readFile(const QString& path, int maxMegabytes = largestFileMegabytes);

[[noreturn]] void failToRead(const QFile& file);

/// Makes the names in a folder, which a sync of its files does not cover, outlast a power cut.
void syncFolder(const QString& folder);

/// Replaces the file only once the new one is whole and committed, and then for good. It is readable by its owner
/// alone.
class FileWriter {
public:
    explicit FileWriter(const QString& path);

    void write(const QByteArray& content);

    void commit();

private:
    [[noreturn]] void failToWrite() const;

    InterruptHold m_hold;
    QSaveFile m_file;
};

/// With any folders above it. One that is new is for its owner alone.
void makePrivateFolder(const QString& folder);

/// A private folder beside a file that is being written, for what goes into it. It goes even if the program is
/// interrupted, and one that a crash left there goes too.
class StagingFolder : private InterruptHold, public QTemporaryDir {
public:
    explicit StagingFolder(const QString& besideFile);

    /// Deletes those in the folder whose program is gone. Returns whether no other is left.
    static bool clearAbandoned(const QString& folder);

private:
    QLockFile m_inUse;
};

/// Several files that appear together, once committed. In a folder that exists they replace those of the same name.
class FolderWriter {
public:
    explicit FolderWriter(const QString& folder);

    /// Where to write the file of that name meanwhile.
    [[nodiscard]] QString pathOf(const QString& name) const { return m_draft.filePath(name); }
    void commit();

private:
    QDir m_folder;
    StagingFolder m_staging;
    QDir m_draft;
};

/// A `FileWriter` at one go.
void writeFile(const QString& path, const QByteArray& content);

/// Indented UTF-8 with a final line end.
QByteArray toBytes(const Json& json);

struct FileFormat {
    const char* name;
    int version;
};

/// A JSON object that opens with its format's name and version.
void writeVersionedFile(const QString& path, FileFormat format, const Json& content);
/// Throws for a file of another format, and for one from a newer version.
Json readVersionedFile(const QString& path, FileFormat format);

/// The same for what has been read from `path` already.
Json parseVersioned(const QByteArray& content, const QString& path, FileFormat format);

} // namespace nico
