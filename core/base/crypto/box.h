#pragma once

#include "core/base/crypto/secret.h"

#include <optional>

namespace nico {

/// XSalsa20-Poly1305 under a random nonce, which comes first.
QByteArray encrypt(const QByteArray& message, const Secret& key);
/// Empty for a wrong key or a changed byte.
std::optional<QByteArray> decrypt(const QByteArray& box, const Secret& key);

/// It shares the secret's memory, so that no copy is left to wipe.
QByteArray bytesIn(const Secret& secret);
/// Of the first `Secret::size` bytes.
Secret secretFrom(QByteArrayView bytes);

} // namespace nico
