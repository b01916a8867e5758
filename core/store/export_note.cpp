#include "core/store/export_note.h"

#include "core/base/crypto/box.h"
#include "core/base/system/files.h"

namespace nico {
namespace {

/// A user may name an export after its patient.
Secret notesKey(Store& store)
{
    return secretFrom(store.keyedHash("exports"));
}

} // namespace

ExportNote::ExportNote(Store& store, const QString& exportPath)
    : m_path(store.files().path + u"/exporting-"_s + QString::fromLatin1(randomBytes(6).toHex()))
{
    try {
        writeFile(m_path, encrypt(QDir(exportPath).absolutePath().toUtf8(), notesKey(store)));
    } catch (const Error&) {
        // The clinic's disk may be full, and the export's not.
    }
}

ExportNote::~ExportNote()
{
    QFile::remove(m_path);
}

void ExportNote::clearAbandonedDrafts(Store& store)
{
    for (const QFileInfo& note : QDir(store.files().path).entryInfoList({u"exporting-*"_s}, QDir::Files)) {
        const auto path = decrypt(readFile(note.filePath()), notesKey(store));
        const QFileInfo target(QString::fromUtf8(path.value_or(QByteArray())));
        // The note stays while the export runs, or its drive is unplugged.
        if (!path || (target.dir().exists() && StagingFolder::clearAbandoned(target.path()) &&
                      StagingFolder::clearAbandoned(target.filePath())))
            QFile::remove(note.filePath());
    }
}

} // namespace nico
