#include "devices/drivers/framed_decoder.h"

#include "core/base/sequence.h"
#include "core/numeric/summary.h"

namespace nico {

Bytes bytesOf(const QByteArray& array)
{
    return {reinterpret_cast<const unsigned char*>(array.constData()), static_cast<size_t>(array.size())};
}

QByteArray arrayOf(std::initializer_list<int> values)
{
    QByteArray array;
    for (const int value : values)
        array += static_cast<char>(value);
    return array;
}

int sumOf(Bytes bytes)
{
    return std::accumulate(bytes.begin(), bytes.end(), 0);
}

int FramedDecoder::lengthByTopBits(Bytes bytes, int length, bool first, bool others)
{
    for (int i = 0; i < std::min(length, sizeOf(bytes)); ++i)
        if ((bytes[i] >= 0x80) != (i == 0 ? first : others))
            return notAFrame;
    return sizeOf(bytes) < length ? tooEarlyToTell : length;
}

int FramedDecoder::trustedLength(Bytes bytes, bool isLast) const
{
    const int first = frameLength(bytes);
    if (first <= 0 || isTrustedAlone(bytes))
        return first;
    for (int frames = 1, end = first; frames < (m_isInStep ? m_framesInStep : m_framesToTrust); ++frames) {
        const int next = end < sizeOf(bytes) ? frameLength(bytes.subspan(end)) : tooEarlyToTell;
        if (next <= 0)
            return next == tooEarlyToTell && isLast ? first : next;
        end += next;
    }
    return first;
}

std::vector<Reading> FramedDecoder::scan(const QByteArray& bytes, bool isLast)
{
    std::vector<Reading> readings;
    Bytes rest = bytesOf(m_waiting += bytes);
    while (!rest.empty()) {
        const int length = trustedLength(rest, isLast);
        if (length == tooEarlyToTell)
            break;
        if (std::exchange(m_isInStep, length != notAFrame) && !m_isInStep) {
            addToWave(missingValue);
            loseStep();
        }
        if (const auto reading = m_isInStep ? readFrame(rest.first(length)) : std::nullopt)
            readings.push_back(*reading);
        rest = rest.subspan(std::max(length, 1));
    }
    m_waiting = m_waiting.right(sizeOf(rest));
    return readings;
}

} // namespace nico
