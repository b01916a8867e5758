#include "core/base/crypto/box.h"

#include <sodium.h>

#include <algorithm>

namespace nico {
namespace {

constexpr int nonceSize = crypto_secretbox_NONCEBYTES, boxOverhead = nonceSize + crypto_secretbox_MACBYTES;

} // namespace

QByteArray encrypt(const QByteArray& message, const Secret& key)
{
    QByteArray box = randomBytes(nonceSize);
    box.resize(boxOverhead + message.size());
    unsigned char* nonce = writableBytes(box);
    crypto_secretbox_easy(nonce + nonceSize, rawBytes(message), message.size(), nonce, key.data());
    return box;
}

std::optional<QByteArray> decrypt(const QByteArray& box, const Secret& key)
{
    startSodium();
    if (box.size() < boxOverhead)
        return std::nullopt;
    QByteArray message(box.size() - boxOverhead, 0);
    const unsigned char* nonce = rawBytes(box);
    if (crypto_secretbox_open_easy(writableBytes(message), nonce + nonceSize, box.size() - nonceSize, nonce,
                                   key.data()) != 0)
        return std::nullopt;
    return message;
}

QByteArray bytesIn(const Secret& secret)
{
    return QByteArray::fromRawData(reinterpret_cast<const char*>(secret.data()), Secret::size);
}

Secret secretFrom(QByteArrayView bytes)
{
    Secret secret;
    std::copy_n(bytes.begin(), std::min<size_t>(bytes.size(), Secret::size), secret.data());
    return secret;
}

} // namespace nico
