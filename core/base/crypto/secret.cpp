#include "core/base/crypto/secret.h"

#include "core/base/text/text.h"

#include <sodium.h>

namespace nico {

void startSodium()
{
    static const int status = sodium_init();
    if (status < 0)
        fail(ErrorKind::Storage, tr("The encryption library could not start."));
}

Secret::~Secret()
{
    sodium_memzero(m_bytes.data(), size);
}

Secret Secret::random()
{
    startSodium();
    Secret secret;
    randombytes_buf(secret.data(), size);
    return secret;
}

QByteArray Secret::toHex() const
{
    return QByteArray::fromRawData(reinterpret_cast<const char*>(data()), size).toHex();
}

QByteArray randomBytes(int count)
{
    startSodium();
    QByteArray bytes(count, 0);
    randombytes_buf(bytes.data(), bytes.size());
    return bytes;
}

void wipeBytes(QByteArray& bytes)
{
    sodium_memzero(bytes.data(), bytes.size());
}

QByteArray hashOf(const QByteArray& message, const QByteArray& key)
{
    startSodium();
    QByteArray hash(crypto_generichash_BYTES, 0);
    crypto_generichash(writableBytes(hash), hash.size(), rawBytes(message), message.size(), rawBytes(key), key.size());
    return hash;
}

} // namespace nico
