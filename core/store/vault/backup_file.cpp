#include "core/store/vault/backup_file.h"

#include "core/base/system/files.h"
#include "core/base/text/dates.h"
#include "core/base/text/json_text.h"
#include "core/store/vault/ledger.h"
#include "core/store/vault/stored_keys.h"

#include <QDir>
#include <QTemporaryDir>

#include <sodium.h>

namespace nico {
namespace {

constexpr FileFormat backupFormat{"nicoscope-backup", 1};
constexpr qint64 pieceBytes = 1 << 20;

class RunningHash {
public:
    RunningHash()
    {
        startSodium();
        crypto_generichash_init(&m_state, nullptr, 0, crypto_generichash_BYTES);
    }

    const QByteArray& add(const QByteArray& bytes)
    {
        crypto_generichash_update(&m_state, rawBytes(bytes), bytes.size());
        return bytes;
    }

    QByteArray finish()
    {
        QByteArray hash(crypto_generichash_BYTES, 0);
        crypto_generichash_final(&m_state, writableBytes(hash), hash.size());
        return hash;
    }

private:
    crypto_generichash_state m_state{};
};

using PieceTaker = std::function<void(const QByteArray&)>;

/// Stops early at the file's end.
void readPieces(QFile& file, qint64 bytes, const PieceTaker& take, const Progress& progress)
{
    for (qint64 done = 0; done < bytes && !file.atEnd(); done += pieceBytes) {
        progress.report(1.0 * done / bytes);
        const QByteArray piece = file.read(std::min(pieceBytes, bytes - done));
        if (file.error() != QFile::NoError)
            failToRead(file);
        take(piece);
    }
}

std::string tagOf(Store& store)
{
    return store.keyedHash("backups").left(8).toHex().toStdString();
}

/// Returns the first line, once the hash has been found right.
Json readBackup(const QString& path, const PieceTaker& takeDatabase, const Progress& progress)
{
    QFile file(path);
    if (!file.open(QIODevice::ReadOnly))
        failToRead(file);
    RunningHash hash;
    Json header = parseVersioned(hash.add(file.readLine(pieceBytes)), path, backupFormat);
    readPieces(
        file, file.bytesAvailable() - crypto_generichash_BYTES,
        [&](const QByteArray& piece) { takeDatabase(hash.add(piece)); }, progress);
    if (file.read(pieceBytes) != hash.finish() || !header["keys"].is_string() || !header["audit_head"].is_string() ||
        !header["made"].is_string())
        fail(ErrorKind::BadInput, tr("The backup %1 is damaged or cut short.").arg(QDir::toNativeSeparators(path)));
    return header;
}

} // namespace

void writeBackupFile(Store& store, const QString& path, const Progress& progress)
{
    const ClinicFolder& folder = store.files();
    if (QFileInfo(path).absoluteDir() == QDir(folder.path))
        fail(ErrorKind::BadInput, tr("A backup cannot go among the clinic's own files. Choose another folder."));
    FileWriter file(path);
    // The head is read first, since it may lag behind the database but never lead.
    const QByteArray auditHead = readFile(folder.auditHead());
    std::optional<Database::Snapshot> oneState(store.database());
    const Json header{{"format", backupFormat.name},
                      {"version", backupFormat.version},
                      {"made", now().toString(Qt::ISODate)},
                      {"clinic", tagOf(store)},
                      {"keys", QString::fromUtf8(storedKeys(store).toBytes())},
                      {"audit_head", QString::fromUtf8(auditHead)},
                      {"ledgers", ledgerFolders(store)}};

    const StagingFolder staging(path);
    QFile copy(staging.filePath(u"clinic.db"_s));
    store.database().copyTo(copy.fileName(), store.key().secret, progress.part(0, 0.8));
    oneState.reset();
    if (!copy.open(QIODevice::ReadOnly))
        failToRead(copy);
    RunningHash hash;
    file.write(hash.add(QByteArray::fromStdString(header.dump()) + '\n'));
    readPieces(
        copy, copy.size(), [&](const QByteArray& piece) { file.write(hash.add(piece)); }, progress.part(0.8, 1));
    file.write(hash.finish());
    file.commit();
}

UnpackedBackup unpackBackupFile(const QString& path, const NewFolder& folder, const Progress& progress)
{
    FileWriter database(folder.database());
    const Json header = readBackup(
        path, [&](const QByteArray& piece) { database.write(piece); }, progress);
    database.commit();
    writeFile(folder.keys(), header.at("keys").get<QString>().toUtf8());
    writeFile(folder.auditHead(), header.at("audit_head").get<QString>().toUtf8());
    UnpackedBackup unpacked{QDateTime::fromString(header.at("made").get<QString>(), Qt::ISODate)};
    for (const Json& place : header.value("ledgers", Json::array()))
        if (place.is_string())
            unpacked.ledgerFolders.insert(place.get<QString>());
    return unpacked;
}

QDateTime whenBackedUp(Store& store, const QString& path)
{
    QFile file(path);
    const QByteArray line = file.open(QIODevice::ReadOnly) ? file.readLine(pieceBytes) : QByteArray();
    Json header = Json::parse(line.begin(), line.end(), nullptr, false);
    const bool isOwn = header.is_object() && header["clinic"] == tagOf(store) && header["made"].is_string();
    return isOwn ? QDateTime::fromString(header["made"].get<QString>(), Qt::ISODate) : QDateTime();
}

bool beginsAsBackupFile(const QString& path)
{
    const QByteArray opening = QByteArray(R"({"format":")") + backupFormat.name + '"';
    QFile file(path);
    // To open a pipe would wait for its other end.
    return QFileInfo(path).isFile() && file.open(QIODevice::ReadOnly) && file.read(opening.size()) == opening;
}

bool isWholeBackupFile(const QString& path)
try {
    readBackup(path, [](const QByteArray&) {}, {});
    return true;
} catch (const Error&) {
    return false;
}

} // namespace nico
