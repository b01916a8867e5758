#include "core/store/vault/key_file.h"

#include "core/base/crypto/box.h"
#include "core/base/text/text.h"
#include "core/store/vault/checked_json.h"

#include <QDir>

#include <nlohmann/json.hpp>
#include <sodium.h>

namespace nico {
namespace {

constexpr FileFormat keyFileFormat{"nicoscope-keys", 1};
// The second choice of RFC 9106 for Argon2id.
constexpr quint64 argonPasses = 3;
constexpr quint64 argonMemory = 64 << 20;
constexpr int lockedSecretSize = crypto_secretbox_NONCEBYTES + crypto_secretbox_MACBYTES + Secret::size;
constexpr int sealedKeySize = crypto_box_SEALBYTES + Secret::size;

Secret lockingKey(const KeyHolder& holder, const QString& passphrase)
{
    startSodium();
    QByteArray bytes = passphrase.normalized(QString::NormalizationForm_KC).toUtf8();
    Secret key;
    const int status = crypto_pwhash(key.data(), Secret::size, bytes.constData(), bytes.size(), rawBytes(holder.salt),
                                     holder.passes, holder.memoryBytes, crypto_pwhash_ALG_ARGON2ID13);
    wipeBytes(bytes);
    if (status != 0)
        fail(ErrorKind::Storage, tr("There is not enough free memory to check the password."));
    return key;
}

QByteArray decodeField(const Json& stored, int size)
{
    QByteArray bytes = decodeBytes(stored);
    if (bytes.size() != size)
        throw std::invalid_argument("a field has the wrong length");
    return bytes;
}

} // namespace

KeyPair KeyPair::generate()
{
    startSodium();
    KeyPair pair{QByteArray(crypto_box_PUBLICKEYBYTES, 0)};
    crypto_box_keypair(writableBytes(pair.publicKey), pair.secretKey.data());
    return pair;
}

void KeyHolder::lock(const KeyPair& pair, const QString& passphrase)
{
    publicKey = pair.publicKey;
    salt = randomBytes(crypto_pwhash_SALTBYTES);
    passes = argonPasses;
    memoryBytes = argonMemory;
    lockedSecret = encrypt(bytesIn(pair.secretKey), lockingKey(*this, passphrase));
}

std::optional<KeyPair> KeyHolder::unlock(const QString& passphrase) const
{
    auto secretKey = decrypt(lockedSecret, lockingKey(*this, passphrase));
    if (!secretKey)
        return std::nullopt;
    KeyPair pair{QByteArray(crypto_box_PUBLICKEYBYTES, 0), secretFrom(*secretKey)};
    wipeBytes(*secretKey);
    // Derived and not copied from the file, so that it proves who has logged in.
    crypto_scalarmult_base(writableBytes(pair.publicKey), pair.secretKey.data());
    return pair;
}

void KeyHolder::seal(const NumberedKey& databaseKey)
{
    QByteArray& sealed = sealedKeys[databaseKey.number] = QByteArray(sealedKeySize, 0);
    if (crypto_box_seal(writableBytes(sealed), databaseKey.secret.data(), Secret::size, rawBytes(publicKey)) != 0)
        fail(ErrorKind::Storage, tr("The key file is damaged."));
}

std::map<int, Secret> KeyHolder::unseal(const KeyPair& pair) const
{
    std::map<int, Secret> keys;
    for (const auto& [number, sealed] : sealedKeys)
        if (crypto_box_seal_open(keys[number].data(), rawBytes(sealed), sealed.size(), rawBytes(pair.publicKey),
                                 pair.secretKey.data()) != 0)
            fail(ErrorKind::Storage, tr("The key file is damaged."));
    return keys;
}

Json KeyHolder::lockToJson() const
{
    return {{"user", tag.isEmpty() ? Json() : Json(encodeBytes(tag))},
            {"public_key", encodeBytes(publicKey)},
            {"salt", encodeBytes(salt)},
            {"argon2id_passes", passes},
            {"argon2id_bytes", memoryBytes},
            {"locked_secret", encodeBytes(lockedSecret)}};
}

KeyHolder KeyHolder::lockFromJson(const Json& stored)
{
    if (!stored.at("argon2id_passes").is_number_unsigned() || !stored.at("argon2id_bytes").is_number_unsigned())
        throw std::invalid_argument("a cost is no whole number");
    KeyHolder holder{stored.at("user").is_null() ? QByteArray()
                                                 : decodeField(stored.at("user"), crypto_generichash_BYTES),
                     decodeField(stored.at("public_key"), crypto_box_PUBLICKEYBYTES),
                     decodeField(stored.at("salt"), crypto_pwhash_SALTBYTES),
                     stored.at("argon2id_passes"),
                     stored.at("argon2id_bytes"),
                     decodeField(stored.at("locked_secret"), lockedSecretSize)};
    if (holder.passes < 1 || holder.passes > 20 || holder.memoryBytes > 1 << 30)
        throw std::invalid_argument("a cost is out of range");
    return holder;
}

QByteArray KeyFile::tagOf(const QString& userName) const
{
    return userName.isEmpty() ? QByteArray() : hashOf(folded(userName).toUtf8(), nameSalt);
}

const KeyHolder* KeyFile::holderTagged(const QByteArray& tag) const
{
    const auto found = std::ranges::find(holders, tag, &KeyHolder::tag);
    return found == holders.end() ? nullptr : &*found;
}

bool KeyFile::hasLock(const QByteArray& salt) const
{
    return std::ranges::count(holders, salt, &KeyHolder::salt) > 0;
}

QByteArray KeyFile::admit(const QByteArray& tag, const QString& passphrase, const NumberedKey& databaseKey)
{
    KeyHolder holder{tag};
    holder.lock(KeyPair::generate(), passphrase);
    admit(holder, databaseKey);
    return holder.publicKey;
}

void KeyFile::admit(KeyHolder holder, const NumberedKey& databaseKey)
{
    holder.seal(databaseKey);
    dismiss(holder.tag);
    holders.push_back(std::move(holder));
}

void KeyFile::dismiss(const QByteArray& tag)
{
    std::erase_if(holders, [&](const KeyHolder& holder) { return holder.tag == tag; });
}

void KeyFile::sealOnly(std::initializer_list<NumberedKey> keys)
{
    for (KeyHolder& holder : holders) {
        holder.sealedKeys.clear();
        for (const NumberedKey& key : keys)
            holder.seal(key);
    }
}

KeyFile KeyFile::read(const QString& path)
{
    return parse(QFile::exists(path) ? readFile(path, 1) : QByteArray(), path);
}

KeyFile KeyFile::parse(const QByteArray& content, const QString& path)
try {
    return fromJson(parseChecked(content, path, keyFileFormat));
} catch (const std::exception& error) {
    if (isKind(error, ErrorKind::Denied))
        throw;
    fail(ErrorKind::Damaged, tr("The key file %1 is damaged or missing.").arg(QDir::toNativeSeparators(path)));
}

std::optional<KeyFile> KeyFile::readIfWhole(const QString& path)
try {
    return read(path);
} catch (const Error& error) {
    if (error.kind() != ErrorKind::Damaged)
        throw;
    return std::nullopt;
}

QByteArray KeyFile::toBytes() const
{
    return toCheckedBytes(keyFileFormat, toJson());
}

KeyFile KeyFile::fromJson(const Json& stored)
{
    KeyFile file{decodeField(stored.at("name_salt"), crypto_generichash_KEYBYTES)};
    for (const Json& one : stored.at("holders")) {
        KeyHolder& holder = file.holders.emplace_back(KeyHolder::lockFromJson(one));
        for (const Json& key : one.at("database_keys"))
            holder.sealedKeys[key.at("number")] = decodeField(key.at("sealed"), sealedKeySize);
        if (holder.sealedKeys.empty())
            throw std::invalid_argument("a holder has no key");
    }
    return file;
}

Json KeyFile::toJson() const
{
    Json stored{{"name_salt", encodeBytes(nameSalt)}};
    for (const KeyHolder& holder : holders) {
        Json one = holder.lockToJson();
        for (const auto& [number, sealed] : holder.sealedKeys)
            one["database_keys"].push_back({{"number", number}, {"sealed", encodeBytes(sealed)}});
        stored["holders"].push_back(std::move(one));
    }
    return stored;
}

QString newRecoveryKey()
{
    static constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    QString key;
    for (const unsigned char byte : randomBytes(32)) {
        if (key.size() % 5 == 4)
            key += u'-';
        key += QLatin1Char(alphabet[byte % alphabet.size()]);
    }
    return key;
}

QString recoveryPassphrase(const QString& typed)
{
    return nameKey(typed).toUpper().replace(u'O', u'0').replace(u'I', u'1').replace(u'L', u'1');
}

} // namespace nico
