#pragma once

#include "core/base/crypto/secret.h"
#include "core/base/json.h"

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
    /// New for each passphrase, so it also tells one lock from another.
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

    /// All but the sealed keys.
    [[nodiscard]] Json lockToJson() const;
    static KeyHolder lockFromJson(const Json& stored);
};

struct KeyFile {
    QByteArray nameSalt;
    std::vector<KeyHolder> holders;

    /// The empty name has the recovery key's empty tag.
    [[nodiscard]] QByteArray tagOf(const QString& userName) const;
    [[nodiscard]] const KeyHolder* holderTagged(const QByteArray& tag) const;
    [[nodiscard]] bool hasLock(const QByteArray& salt) const;

    /// Gives the tag a new key pair, in place of any that it had. Returns the public half.
    QByteArray admit(const QByteArray& tag, const QString& passphrase, const NumberedKey& databaseKey);
    void admit(KeyHolder holder, const NumberedKey& databaseKey);
    void dismiss(const QByteArray& tag);
    /// Each holder gets these keys, and keeps no others.
    void sealOnly(std::initializer_list<NumberedKey> keys);

    /// Both throw for a damaged file, and for one from a newer version.
    static KeyFile read(const QString& path);
    static KeyFile parse(const QByteArray& content, const QString& path);
    /// Empty if it is damaged or missing.
    static std::optional<KeyFile> readIfWhole(const QString& path);
    [[nodiscard]] QByteArray toBytes() const;

    static KeyFile fromJson(const Json& stored);
    [[nodiscard]] Json toJson() const;
};

/// 160 random bits in eight groups of four letters and digits.
QString newRecoveryKey();
/// What the recovery key locks with: no case, spaces or dashes, and look-alike letters read as digits.
QString recoveryPassphrase(const QString& typed);

} // namespace nico
