#include "core/store/vault/key_file.h"

#include "core/base/system/files.h"
#include "core/base/text/text.h"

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

std::string encodeBytes(const QByteArray& bytes)
{
    return bytes.toBase64().toStdString();
}

QByteArray decodeBytes(const Json& stored, int size)
{
    QByteArray bytes = QByteArray::fromBase64(QByteArray::fromStdString(stored.get<std::string>()));
    if (bytes.size() != size)
        throw std::invalid_argument("a field has the wrong length");
    return bytes;
}

KeyHolder readHolder(const Json& stored)
{
    if (!stored.at("argon2id_passes").is_number_unsigned() || !stored.at("argon2id_bytes").is_number_unsigned())
        throw std::invalid_argument("a cost is no whole number");
    KeyHolder holder{stored.at("user").is_null() ? QByteArray()
                                                 : decodeBytes(stored.at("user"), crypto_generichash_BYTES),
                     decodeBytes(stored.at("public_key"), crypto_box_PUBLICKEYBYTES),
                     decodeBytes(stored.at("salt"), crypto_pwhash_SALTBYTES),
                     stored.at("argon2id_passes"),
                     stored.at("argon2id_bytes"),
                     decodeBytes(stored.at("locked_secret"), lockedSecretSize)};
    for (const Json& key : stored.at("database_keys"))
        holder.sealedKeys[key.at("number")] = decodeBytes(key.at("sealed"), sealedKeySize);
    if (holder.sealedKeys.empty() || holder.passes < 1 || holder.passes > 20 || holder.memoryBytes > 1 << 30)
        throw std::invalid_argument("a field is out of range");
    return holder;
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
    // The nonce is the random front of the field, and the box overwrites the rest.
    lockedSecret = randomBytes(lockedSecretSize);
    unsigned char* nonce = writableBytes(lockedSecret);
    crypto_secretbox_easy(nonce + crypto_secretbox_NONCEBYTES, pair.secretKey.data(), Secret::size, nonce,
                          lockingKey(*this, passphrase).data());
}

std::optional<KeyPair> KeyHolder::unlock(const QString& passphrase) const
{
    KeyPair pair{QByteArray(crypto_box_PUBLICKEYBYTES, 0)};
    const unsigned char* nonce = rawBytes(lockedSecret);
    if (crypto_secretbox_open_easy(pair.secretKey.data(), nonce + crypto_secretbox_NONCEBYTES,
                                   crypto_secretbox_MACBYTES + Secret::size, nonce,
                                   lockingKey(*this, passphrase).data()) != 0)
        return std::nullopt;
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

QByteArray KeyFile::tagOf(const QString& userName) const
{
    return hashOf(folded(userName).toUtf8(), nameSalt);
}

KeyHolder* KeyFile::holderTagged(const QByteArray& tag)
{
    const auto found = std::ranges::find(holders, tag, &KeyHolder::tag);
    return found == holders.end() ? nullptr : &*found;
}

QByteArray KeyFile::admit(const QByteArray& tag, const QString& passphrase, const NumberedKey& databaseKey)
{
    KeyHolder holder{tag};
    holder.lock(KeyPair::generate(), passphrase);
    holder.seal(databaseKey);
    std::erase_if(holders, [&](const KeyHolder& other) { return other.tag == tag; });
    return holders.emplace_back(std::move(holder)).publicKey;
}

KeyFile KeyFile::read(const QString& path)
{
    const QByteArray content = QFile::exists(path) ? readFile(path, 1) : QByteArray();
    try {
        const Json stored = parseVersioned(content, path, keyFileFormat);
        KeyFile file{decodeBytes(stored.at("name_salt"), crypto_generichash_KEYBYTES)};
        for (const Json& holder : stored.at("holders"))
            file.holders.push_back(readHolder(holder));
        return file;
    } catch (const std::exception& error) {
        if (isKind(error, ErrorKind::Denied))
            throw;
        fail(ErrorKind::Damaged, tr("The key file %1 is damaged or missing.").arg(QDir::toNativeSeparators(path)));
    }
}

void KeyFile::write(const QString& path) const
{
    Json stored{{"name_salt", encodeBytes(nameSalt)}};
    for (const KeyHolder& holder : holders) {
        Json keys = Json::array();
        for (const auto& [number, sealed] : holder.sealedKeys)
            keys.push_back({{"number", number}, {"sealed", encodeBytes(sealed)}});
        stored["holders"].push_back({{"user", holder.tag.isEmpty() ? Json() : Json(encodeBytes(holder.tag))},
                                     {"public_key", encodeBytes(holder.publicKey)},
                                     {"salt", encodeBytes(holder.salt)},
                                     {"argon2id_passes", holder.passes},
                                     {"argon2id_bytes", holder.memoryBytes},
                                     {"locked_secret", encodeBytes(holder.lockedSecret)},
                                     {"database_keys", std::move(keys)}});
    }
    writeVersionedFile(path, keyFileFormat, stored);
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
