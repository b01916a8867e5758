// The Veroval BPM25 answers one request with its whole memory: A6 F9, a count, 14 bytes a reading, and a checksum.
#include "core/base/text/text.h"
#include "devices/drivers/cuff_talk.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"

#include <QDeadlineTimer>
#include <QElapsedTimer>

#include <numeric>

namespace nico {
namespace {

using namespace std::chrono_literals;

const QByteArray bpm25Request = QByteArray::fromHex("A5F90101FB");
const QByteArray bpm25Goodbye = QByteArray::fromHex("A6F90101FB");
const QByteArray bpm25Header = QByteArray::fromHex("A6F9");
constexpr int bpm25RecordSize = 14;

/// Of everything but the first byte.
char bpm25Checksum(QByteArrayView frame)
{
    return static_cast<char>(std::accumulate(frame.begin() + 1, frame.end(), 0));
}

std::optional<CuffReading> parseBpm25Record(QByteArrayView record)
{
    const auto at = [&](int offset) { return static_cast<unsigned char>(record[offset]); };
    const CuffReading reading{
        {at(3), at(5)},       at(7), (at(6) & 1) != 0, at(0), QDate(at(10) << 8 | at(11), at(8), at(9)),
        QTime(at(12), at(13))};
    // Bytes 2 and 4 may be the pressures' high bytes, but only zero has been seen, so nothing else is interpreted.
    return at(2) == 0 && at(4) == 0 && reading.pressure.isPlausible() ? std::optional(reading) : std::nullopt;
}

/// The first whole reply from `position` on, which is moved past it.
std::optional<std::vector<CuffReading>> takeBpm25Reply(const QByteArray& bytes, qsizetype& position)
{
    for (; (position = bytes.indexOf(bpm25Header, position)) >= 0 && position + 3 < bytes.size(); ++position) {
        const qsizetype length = 3 + static_cast<unsigned char>(bytes[position + 2]) * bpm25RecordSize;
        if (position + length >= bytes.size())
            continue;
        const auto frame = QByteArrayView(bytes).sliced(position, length);
        if (bpm25Checksum(frame) != bytes[position + length])
            continue;
        std::vector<CuffReading> readings;
        for (qsizetype start = 3; start < length; start += bpm25RecordSize)
            if (const auto reading = parseBpm25Record(frame.sliced(start, bpm25RecordSize)))
                readings.push_back(*reading);
        position += length + 1;
        return readings;
    }
    return std::nullopt;
}

std::vector<CuffReading> decodeBpm25Replies(const QByteArray& capture)
{
    std::vector<CuffReading> all;
    qsizetype position = 0;
    while (const auto readings = takeBpm25Reply(capture, position))
        all.insert(all.end(), readings->begin(), readings->end());
    return all;
}

std::optional<std::vector<CuffReading>> downloadBpm25(Transport& line, const Progress& progress)
{
    constexpr int longestReply = 8192;
    // A full memory takes two seconds. Another device's endless stream must not hold the port.
    const QDeadlineTimer deadline(4s);
    line.write(bpm25Request);
    QByteArray reply;
    QElapsedTimer silence;
    silence.start();
    while (!silence.hasExpired(reply.isEmpty() ? 2000 : 1000) && reply.size() < longestReply &&
           !deadline.hasExpired()) {
        progress.throwIfCancelled();
        if (const QByteArray piece = line.read(50ms); !piece.isEmpty()) {
            reply += piece;
            silence.start();
        }
        qsizetype position = 0;
        if (auto readings = takeBpm25Reply(reply, position)) {
            line.write(bpm25Goodbye);
            return readings;
        }
    }
    if (reply.isEmpty())
        return std::nullopt;
    failDamagedReply();
}

class Bpm25Simulator : public MemorySimulator {
public:
    using MemorySimulator::MemorySimulator;

    QByteArray exchange(const QByteArray& received, double) override
    {
        m_heard = (m_heard + received).right(64);
        if (!m_heard.contains(bpm25Request))
            return {};
        m_heard.clear();
        beginDownload();
        QByteArray reply = bpm25Header + static_cast<char>(memory().size());
        std::array<int, 2> positions{};
        for (const auto& [pressure, pulse, irregular, user, date, time] : memory())
            reply += arrayOf({user, ++positions[user - 1], 0, pressure.systolic, 0, pressure.diastolic, 0, pulse,
                              date.month(), date.day(), date.year() >> 8, date.year(), time.hour(), time.minute()});
        return reply + bpm25Checksum(reply);
    }

private:
    QByteArray m_heard;
};

} // namespace

Driver verovalBpm25Driver()
{
    return {.id = u"veroval-bpm25"_s,
            .name = u"Veroval BPM25"_s,
            .kind = DeviceKind::Cuff,
            .baud = 19200,
            .usb = {0x067b, 0x2303},
            .silenceAdvice = tr("Wake the monitor and put it in PC mode, or type the reading."),
            .simulate = makeSimulator<Bpm25Simulator>,
            .download = downloadBpm25,
            .decodeReplies = decodeBpm25Replies};
}

} // namespace nico
