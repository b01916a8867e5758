#pragma once

#include <QByteArray>

#include <array>

namespace nico {

/// A 256-bit key that is wiped when it goes out of use.
class Secret {
public:
    static constexpr size_t size = 32;

    Secret() = default;
    Secret(const Secret&) = default;
    Secret& operator=(const Secret&) = default;
    ~Secret();

    static Secret random();

    [[nodiscard]] unsigned char* data() { return m_bytes.data(); }
    [[nodiscard]] const unsigned char* data() const { return m_bytes.data(); }
    [[nodiscard]] QByteArray toHex() const;

private:
    std::array<unsigned char, size> m_bytes{};
};

/// A clinic's key. Each change of it takes the next number.
struct NumberedKey {
    int number;
    Secret secret;
};

QByteArray randomBytes(int count);
void wipeBytes(QByteArray& bytes);

/// BLAKE2b-256, keyed if there is a key.
QByteArray hashOf(const QByteArray& message, const QByteArray& key = {});

/// The memory of a run of numbers, for hashing.
template <class Numbers>
QByteArray bytesOf(const Numbers& numbers)
{
    return {reinterpret_cast<const char*>(numbers.data()), static_cast<qsizetype>(numbers.size() * sizeof(numbers[0]))};
}

inline const unsigned char* rawBytes(const QByteArray& bytes)
{
    return reinterpret_cast<const unsigned char*>(bytes.constData());
}

inline unsigned char* writableBytes(QByteArray& bytes)
{
    return reinterpret_cast<unsigned char*>(bytes.data());
}

/// Must precede any other use of libsodium.
void startSodium();

} // namespace nico
