#include "core/clinic/commands/missed_changes.h"

#include "core/base/text/json_text.h"
#include "core/clinic/commands/common_steps.h"
#include "core/clinic/commands/whole_records.h"
#include "core/store/rows/settings.h"
#include "core/store/rows/users.h"
#include "core/store/vault/ledger.h"
#include "core/store/vault/login_states.h"
#include "core/store/vault/removals.h"
#include "core/store/vault/restored_copy.h"

#include <QDir>
#include <QScopeGuard>

namespace nico {
namespace {

LedgerNews newsFor(Store& store)
{
    const qint64 until = heedsLedgerUntil(store);
    return until == 0 ? LedgerNews() : readLedgers(store, ledgerFolders(store), until);
}

/// Those of them that would change something.
std::vector<LoginState> loginsToChange(Store& store, const LedgerEntries& missed)
{
    const LedgerEntries present = loginEntries(store, 0);
    std::vector<LoginState> logins = loginsIn(missed);
    std::erase_if(logins, [&](const LoginState& login) {
        const auto found = present.find(loginSubject(login.user.name));
        return found == present.end() ? login.user.removed : found->second == ledgerEntry(0, login.toJson());
    });
    return logins;
}

QStringList doubtsAbout(const LedgerNews& news)
{
    QStringList doubts;
    for (const QString& path : news.unreadable)
        doubts << tr("The ledger %1 cannot be read.").arg(QDir::toNativeSeparators(path));
    if (!news.knownUntil.isValid())
        doubts << tr("The clinic's ledger was not found, so erasures, withdrawn consents and changed logins since the "
                     "backup may not be known here. Connect the drive of its backups, or repeat them by hand.");
    else if (!news.isComplete)
        doubts << tr("The clinic's own folder was not found, so erasures, withdrawn consents and changed logins are "
                     "known only up to %1. Repeat any later ones by hand.")
                      .arg(formatMoment(news.knownUntil));
    return doubts;
}

void mergeAgain(Clinic& clinic, Id kept, Id duplicate)
try {
    clinic.store().transact([&] { mergePatients(clinic, kept, duplicate); });
} catch (const Error& error) {
    // The records may have been corrected before they could be merged, and the only backup must still be restored.
    if (error.kind() != ErrorKind::BadInput)
        throw;
}

void repeatRemoval(Clinic& clinic, const Removal& removal)
{
    Store& store = clinic.store();
    const std::vector<Id> patients = patientsHolding(store, removal.records);
    for (const Id id : patients) {
        if (removal.kind == Removal::Kind::Erasure) {
            eraseRecord(store, id);
        } else if (removal.kind == Removal::Kind::Merge) {
            if (id != patients.front())
                mergeAgain(clinic, patients.front(), id);
        } else if (Patient patient = readRecord(store, id, {}).patient;
                   std::exchange(patient.*consentField(removal.consent), false)) {
            putPatient(store, patient);
        }
    }
}

/// An administrator decided these changes, so they are made in one's name even if a clinician has logged in.
void actAsAdministrator(Store& store)
{
    const std::vector<User> users = selectUsers(store);
    if (const auto found = std::ranges::find_if(users, &User::isAdministrator);
        found != users.end() && !selectOwnUser(store).isAdministrator())
        store.setUser(found->id);
}

} // namespace

QStringList MissedChanges::describe() const
{
    QStringList lines;
    const auto add = [&](const QString& text, const QStringList& names) {
        if (!names.isEmpty())
            lines << text.arg(names.join(u", "));
    };
    add(tr("It would bring back patients who have been erased since, with the IDs: %1."), erased);
    add(tr("It would bring back records that have been merged into others since, with the IDs: %1."), merged);
    add(tr("It would bring back users who have been removed since: %1."), removed);
    add(tr("It would bring back consent that has been withdrawn since, of the IDs: %1."), withdrawn);
    add(tr("These users get the password and the role that they have now: %1."), changedLogins);
    if (replacesRecoveryKey)
        lines << tr("The present recovery key takes the place of the backup's.");
    return lines + doubts;
}

MissedChanges findMissedChanges(Clinic& clinic)
{
    return clinic.view([](Store& store) {
        const LedgerNews news = newsFor(store);
        MissedChanges found{.doubts = doubtsAbout(news)};
        for (const Removal& removal : removalsIn(store, news.missed)) {
            const std::vector<Id> patients = patientsHolding(store, removal.records);
            for (const Id id : patients) {
                const Patient patient = readRecord(store, id, {}).patient;
                if (removal.kind == Removal::Kind::Erasure)
                    found.erased << patient.code;
                else if (removal.kind == Removal::Kind::Merge && id != patients.front())
                    found.merged << patient.code;
                else if (removal.kind == Removal::Kind::Withdrawal && patient.*consentField(removal.consent))
                    found.withdrawn << patient.code;
            }
        }
        for (QStringList* codes : {&found.merged, &found.withdrawn}) {
            codes->removeDuplicates();
            codes->removeIf([&](const QString& code) { return found.erased.contains(code); });
        }
        for (const LoginState& login : loginsToChange(store, news.missed)) {
            if (login.isRecoveryKey())
                found.replacesRecoveryKey = true;
            else
                (login.user.removed ? found.removed : found.changedLogins) << login.user.name;
        }
        return found;
    });
}

void repeatMissedChanges(Clinic& clinic, bool bringBack)
{
    if (clinic.view(newsFor).missed.empty())
        return;
    const auto askAgain = qScopeGuard([&, ask = std::exchange(clinic.ask, agreeToAll)] { clinic.ask = ask; });
    clinic.command(Right::AnyUser, [&](Store& store) {
        const auto beOneself = qScopeGuard([&, user = store.userId()] { store.setUser(user); });
        const LedgerEntries missed = newsFor(store).missed;
        store.audit(AuditAction::RepeatChanges);
        takeIntoLedger(store, missed, [&] {
            for (const LoginState& login : loginsToChange(store, missed))
                if (!bringBack || !login.user.removed)
                    putLogin(store, login);
            // The backup, with an old password, gives away the key that this database is still under.
            if (!loginsIn(missed).empty())
                putSetting(store, Setting::KeyChangeDue, u"1"_s);
            actAsAdministrator(store);
            for (const Removal& removal : bringBack ? std::vector<Removal>() : removalsIn(store, missed))
                repeatRemoval(clinic, removal);
        });
        publishWithCommit(store);
    });
}

} // namespace nico
