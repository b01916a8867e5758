#pragma once

#include "core/base/crypto/secret.h"

#include <QString>

#include <map>
#include <optional>
#include <vector>

namespace nico {

struct KeyPair {
    QByteArray publicKey;
    Secret secretKey;

    static KeyPair generate();
};

/// A user or the recovery key: a key pair whose secret half is locked by a passphrase.
struct KeyHolder {
    /// A salted hash of the user's name, which the file does not hold; empty for the recovery key.
    QByteArray tag;
    QByteArray publicKey;
    QByteArray salt;
    quint64 passes = 0;
    quint64 memoryBytes = 0;
    QByteArray lockedSecret;
    /// The database's keys by number, each sealed to the public key. Two exist while the key is being changed.
    std::map<int, QByteArray> sealedKeys;

    void lock(const KeyPair& pair, const QString& passphrase);
    /// Empty for a wrong passphrase.
    [[nodiscard]] std::optional<KeyPair> unlock(const QString& passphrase) const;
    void seal(const NumberedKey& databaseKey);
    /// Throws if one is damaged.
    [[nodiscard]] std::map<int, Secret> unseal(const KeyPair& pair) const;
};

struct KeyFile {
    QByteArray nameSalt;
    std::vector<KeyHolder> holders;

    [[nodiscard]] QByteArray tagOf(const QString& userName) const;
    [[nodiscard]] KeyHolder* holderTagged(const QByteArray& tag);

    /// Gives the tag a new key pair, in place of any that it had. Returns the public half.
    QByteArray admit(const QByteArray& tag, const QString& passphrase, const NumberedKey& databaseKey);

    /// Throws for a damaged file, and for one from a newer version.
    static KeyFile read(const QString& path);
    void write(const QString& path) const;
};

/// 160 random bits in eight groups of four letters and digits.
QString newRecoveryKey();
/// What the recovery key locks with: no case, spaces or dashes, and look-alike letters read as digits.
QString recoveryPassphrase(const QString& typed);

} // namespace nico
