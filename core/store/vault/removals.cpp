#include "core/store/vault/removals.h"

#include "core/base/system/files.h"
#include "core/store/vault/backups.h"

#include <QFileInfo>

namespace nico {
namespace {

QString removalsFile(Store& store, const QString& folder)
{
    return u"%1/removals-%2.txt"_s.arg(folder, QString::fromLatin1(store.keyedHash("removals").toHex().left(8)));
}

// Row ids are used again after a restore, so a patient is known by the audit link of their first entry.
std::map<Id, QByteArray> tokensOfPatients(Store& store, const QByteArray& patients, const QVariantList& parameters)
{
    std::map<Id, QByteArray> tokens;
    for (Rows rows = store.database().query(
             "SELECT p.id, (SELECT link FROM audit WHERE patient = p.id ORDER BY id LIMIT 1) AS link FROM " + patients +
                 " p",
             parameters);
         rows.next();) {
        const Id id = rows.get<Id>("id");
        tokens[id] = store.keyedHash("erased " + QByteArray::number(id) + rows.get<QByteArray>("link")).toHex();
    }
    return tokens;
}

QSet<QByteArray> tokensIn(const QString& path)
{
    const QByteArrayList lines = QFile::exists(path) ? readFile(path).simplified().split(' ') : QByteArrayList();
    return {lines.begin(), lines.end()};
}

} // namespace

QByteArray patientToken(Store& store, Id patient)
{
    return tokensOfPatients(store, "(SELECT ? AS id)", {patient}).at(patient);
}

std::map<Id, QByteArray> patientTokens(Store& store)
{
    return tokensOfPatients(store, "patients", {});
}

QByteArray consentToken(Store& store, Id patient, ConsentChange::Kind kind)
{
    const Id given = store.database().integer("SELECT max(id) FROM consents WHERE patient = ? AND kind = ? AND given",
                                              {patient, qtNameOf(kind)});
    return store.keyedHash(qtNameOf(kind).toUtf8() + QByteArray::number(given) + ' ' + patientToken(store, patient))
        .toHex();
}

QByteArray userToken(Store& store, const User& user)
{
    return store.keyedHash("removed " + QByteArray::number(user.id) + ' ' + user.name.toUtf8()).toHex();
}

void noteRemoval(Store& store, const QByteArray& token)
{
    store.database().insertIfNew("removals", ColumnValues().set("token", token));
    store.afterCommit([&store] { publishRemovals(store); });
}

void publishRemovals(Store& store)
{
    QSet<QByteArray> own;
    for (Rows rows = store.database().query("SELECT token FROM removals"); rows.next();)
        own << rows.get<QByteArray>("token");
    for (const QString& folder : backupFolders(store)) {
        try {
            const QString path = removalsFile(store, folder);
            if (const auto known = tokensIn(path); !known.contains(own))
                writeFile(path, (known + own).values().join('\n') + '\n');
        } catch (const Error&) {
            // The drive is unplugged or read-only. The next backup or removal tries again.
        }
    }
}

QSet<QByteArray> publishedRemovals(Store& store, const QString& folder)
{
    QSet<QByteArray> tokens = tokensIn(removalsFile(store, folder));
    for (const QString& place : backupFolders(store))
        tokens += tokensIn(removalsFile(store, place));
    return tokens;
}

} // namespace nico
