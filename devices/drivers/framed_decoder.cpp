#include "devices/drivers/framed_decoder.h"

#include "core/base/sequence.h"
#include "core/numeric/summary.h"

namespace nico {

int FramedDecoder::lengthBySyncBit(Bytes bytes, int length, SyncBit first)
{
    for (int i = 0; i < std::min(length, sizeOf(bytes)); ++i) {
        const SyncBit bit = bytes[i] & topBit ? SyncBit::Set : SyncBit::Clear;
        if (i == 0 ? bit != first : bit == first)
            return notAFrame;
    }
    return sizeOf(bytes) < length ? needMoreBytes : length;
}

int FramedDecoder::confirmedLength(Bytes bytes, bool isLast) const
{
    const int first = frameLength(bytes);
    if (first <= 0 || needsNoConfirmation(bytes))
        return first;
    const int framesNeeded = m_isInSync ? m_framesWhileInSync : m_framesToSync;
    for (int frames = 1, end = first; frames < framesNeeded; ++frames) {
        const int next = end < sizeOf(bytes) ? frameLength(bytes.subspan(end)) : needMoreBytes;
        if (next <= 0)
            return next == needMoreBytes && isLast ? first : next;
        end += next;
    }
    return first;
}

std::vector<Reading> FramedDecoder::scan(const QByteArray& bytes, bool isLast)
{
    std::vector<Reading> readings;
    m_buffer += bytes;
    Bytes rest = bytesOf(m_buffer);
    while (!rest.empty()) {
        const int length = confirmedLength(rest, isLast);
        if (length == needMoreBytes)
            break;
        if (m_isInSync && length == notAFrame) {
            addToWave(missingValue);
            onSyncLost();
        }
        m_isInSync = length != notAFrame;
        if (const auto reading = m_isInSync ? readFrame(rest.first(length)) : std::nullopt)
            readings.push_back(*reading);
        rest = rest.subspan(std::max(length, 1));
    }
    m_buffer = m_buffer.right(sizeOf(rest));
    return readings;
}

} // namespace nico
