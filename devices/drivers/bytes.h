#pragma once

#include <QByteArray>

#include <numeric>
#include <span>

namespace nico {

namespace ascii {
inline constexpr char stx = 0x02, etx = 0x03, enq = 0x05, ack = 0x06, rs = 0x1E;
}

inline constexpr int topBit = 0x80, lowSevenBits = 0x7F;

/// Bytes as numbers from 0 to 255.
using Bytes = std::span<const unsigned char>;

inline Bytes bytesOf(const QByteArray& array)
{
    return {reinterpret_cast<const unsigned char*>(array.constData()), static_cast<size_t>(array.size())};
}

/// The low byte of each value.
inline QByteArray byteArray(std::initializer_list<int> values)
{
    QByteArray array;
    for (const int value : values)
        array += static_cast<char>(value);
    return array;
}

/// The low byte of the sum.
inline int checksumOf(Bytes bytes)
{
    return std::accumulate(bytes.begin(), bytes.end(), 0) & 0xFF;
}

inline int bigEndian16(Bytes bytes, int offset)
{
    return bytes[offset] << 8 | bytes[offset + 1];
}

} // namespace nico
