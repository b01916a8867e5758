#include "core/store/vault/released_tokens.h"

#include "core/base/system/files.h"
#include "core/base/text/json_text.h"
#include "core/store/rows/users.h"
#include "core/store/vault/login_states.h"
#include "core/store/vault/removals.h"

namespace nico {
namespace {

const LedgerEntry bareToken{1, R"({"kind":"token"})"};

} // namespace

LedgerEntries tokensReleasedIn(Store& store, const QString& folder)
{
    const QString path =
        u"%1/removals-%2.txt"_s.arg(folder, QString::fromLatin1(store.keyedHash("removals").toHex().left(8)));
    LedgerEntries entries;
    if (QFile::exists(path))
        for (const QString& token : QString::fromLatin1(readFile(path)).simplified().split(u' ', Qt::SkipEmptyParts))
            entries[token.toUtf8()] = bareToken;
    return entries;
}

void spellOutTokens(Store& store, LedgerEntries& entries)
{
    if (std::ranges::none_of(entries, [](const auto& named) { return named.second == bareToken; }))
        return;
    const auto spellOut = [&](const QByteArray& token, const Json& content) {
        if (const auto found = entries.find(token); found != entries.end())
            found->second = ledgerEntry(bareToken.stamp, content);
    };
    for (const auto& [id, token] : patientTokens(store)) {
        spellOut(token, removalToJson(Removal::Kind::Erasure, {token}));
        for (const ConsentChange::Kind kind : valuesOf<ConsentChange::Kind>()) {
            const Id given = store.database().integer(
                "SELECT max(id) FROM consents WHERE patient = ? AND kind = ? AND given", {id, qtNameOf(kind)});
            spellOut(store.keyedHash(qtNameOf(kind).toUtf8() + QByteArray::number(given) + ' ' + token).toHex(),
                     removalToJson(Removal::Kind::Withdrawal, {token}, kind));
        }
    }
    for (User user : selectUsers(store)) {
        const QByteArray token =
            store.keyedHash("removed " + QByteArray::number(user.id) + ' ' + user.name.toUtf8()).toHex();
        // A login entry on that name is newer than any token.
        if (!std::exchange(user.removed, true) && !entries.contains(loginSubject(user.name)))
            spellOut(token, LoginState{user}.toJson());
    }
}

} // namespace nico
