#include "core/store/vault/removals.h"

#include "core/base/system/files.h"
#include "core/store/audit/audit_chain.h"
#include "core/store/vault/backups.h"

#include <QFileInfo>

namespace nico {
namespace {

QString removalsFile(Clinic& clinic, const QString& folder)
{
    return u"%1/removals-%2.txt"_s.arg(folder,
                                       QString::fromLatin1(clinicHash(clinic.database(), "removals").toHex().left(8)));
}

QSet<QByteArray> tokensIn(const QString& path)
{
    const QByteArrayList lines = QFile::exists(path) ? readFile(path).simplified().split(' ') : QByteArrayList();
    return {lines.begin(), lines.end()};
}

} // namespace

// Row ids are used again after a restore, so a patient is known by the audit link of their first entry.
QByteArray patientToken(Clinic& clinic, Id patient)
{
    Rows first = clinic.database().query("SELECT link FROM audit WHERE patient = ? ORDER BY id LIMIT 1", {patient});
    return clinicHash(clinic.database(), "erased " + QByteArray::number(patient) + (first.next() ? first.bytes() : ""))
        .toHex();
}

QByteArray consentToken(Clinic& clinic, Id patient, ConsentChange::Kind kind)
{
    const Id given = clinic.database().integer("SELECT max(id) FROM consents WHERE patient = ? AND kind = ? AND given",
                                               {patient, qtNameOf(kind)});
    return clinicHash(clinic.database(),
                      qtNameOf(kind).toUtf8() + QByteArray::number(given) + ' ' + patientToken(clinic, patient))
        .toHex();
}

QByteArray userToken(Clinic& clinic, const User& user)
{
    return clinicHash(clinic.database(), "removed " + QByteArray::number(user.id) + ' ' + user.name.toUtf8()).toHex();
}

void noteRemoval(Clinic& clinic, const QByteArray& token)
{
    clinic.database().run("INSERT OR IGNORE INTO removals VALUES (?)", {token});
}

void publishRemovals(Clinic& clinic)
{
    QSet<QByteArray> own;
    for (Rows rows = clinic.database().query("SELECT token FROM removals"); rows.next();)
        own << rows.bytes();
    for (const QString& folder : backupFolders(clinic)) {
        try {
            const QString path = removalsFile(clinic, folder);
            if (const auto known = tokensIn(path); !known.contains(own))
                writeFile(path, (known + own).values().join('\n') + '\n');
        } catch (const Error&) {
            // The drive is unplugged or read-only. The next backup or removal tries again.
        }
    }
}

QSet<QByteArray> publishedRemovals(Clinic& clinic, const QString& folder)
{
    QSet<QByteArray> tokens = tokensIn(removalsFile(clinic, folder));
    for (const QString& place : backupFolders(clinic))
        tokens += tokensIn(removalsFile(clinic, place));
    return tokens;
}

} // namespace nico
