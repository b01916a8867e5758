#pragma once

#include "core/records/service/user.h"
#include "core/store/vault/key_file.h"
#include "core/store/vault/ledger_entries.h"

namespace nico {

/// A user or the recovery key, as the ledger has them.
struct LoginState {
    /// Known by name, since a restored clinic gives ids anew. The name is empty for the recovery key.
    User user;
    /// With no keys sealed to it.
    std::optional<KeyHolder> holder;

    [[nodiscard]] bool isRecoveryKey() const { return user.name.isEmpty(); }
    [[nodiscard]] Json toJson() const;
};

QByteArray loginSubject(const QString& userName);

/// An entry for each login, as the database has it now.
LedgerEntries loginEntries(Store& store, qint64 stamp);
std::vector<LoginState> loginsIn(const LedgerEntries& entries);

/// Makes the login so, and adds a user whom the clinic lacks. Inside a transaction.
void putLogin(Store& store, const LoginState& login);

} // namespace nico
