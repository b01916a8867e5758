// The Veroval BPM25 answers one request with its whole memory: A6 F9, a count, 14 bytes a reading, and a checksum.
#include "core/base/text/text.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/cuff_protocol.h"
#include "devices/drivers/drivers.h"

#include <QDeadlineTimer>

namespace nico {
namespace {

const QByteArray bpm25Request = QByteArray::fromHex("A5F90101FB");
const QByteArray bpm25Finish = QByteArray::fromHex("A6F90101FB");
const QByteArray bpm25Header = QByteArray::fromHex("A6F9");
/// The header and the count come before the records.
constexpr int bpm25RecordsOffset = 3, bpm25RecordSize = 14;

/// Of everything but the first byte.
int bpm25Checksum(Bytes frame)
{
    return checksumOf(frame.subspan(1));
}

std::optional<CuffReading> parseBpm25Record(Bytes record)
{
    constexpr int irregularBit = 0x01;
    const CuffReading reading{.pressure = {record[3], record[5]},
                              .pulse = record[7],
                              .irregular = (record[6] & irregularBit) != 0,
                              .user = record[0],
                              .date = QDate(bigEndian16(record, 10), record[8], record[9]),
                              .time = QTime(record[12], record[13])};
    // Bytes 2 and 4 may be the pressures' high bytes, but only zero has been seen, so nothing else is interpreted.
    return record[2] == 0 && record[4] == 0 && reading.pressure.isPlausible() ? std::optional(reading) : std::nullopt;
}

/// The first complete reply from `position` on, which is moved past it.
std::optional<std::vector<CuffReading>> takeBpm25Reply(const QByteArray& bytes, qsizetype& position)
{
    for (; (position = bytes.indexOf(bpm25Header, position)) >= 0; ++position) {
        const Bytes reply = bytesOf(bytes).subspan(position);
        if (reply.size() <= bpm25RecordsOffset)
            break;
        const int count = reply[2], checksumOffset = bpm25RecordsOffset + count * bpm25RecordSize;
        if (checksumOffset >= std::ssize(reply) || bpm25Checksum(reply.first(checksumOffset)) != reply[checksumOffset])
            continue;
        std::vector<CuffReading> readings;
        for (int start = bpm25RecordsOffset; start < checksumOffset; start += bpm25RecordSize)
            if (const auto reading = parseBpm25Record(reply.subspan(start, bpm25RecordSize)))
                readings.push_back(*reading);
        position += checksumOffset + 1;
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
    // A full memory takes two seconds. Another device's endless stream must not hold the port.
    constexpr int maxReplyBytes = 8192;
    const QDeadlineTimer deadline(std::chrono::seconds(4));
    std::optional<std::vector<CuffReading>> readings;
    const auto isComplete = [&](const QByteArray& received) {
        qsizetype position = 0;
        readings = takeBpm25Reply(received, position);
        return readings || received.size() >= maxReplyBytes || deadline.hasExpired();
    };
    const QByteArray reply = CuffChannel{line, progress}.requestUntil(
        bpm25Request, isComplete, {.firstByteMilliseconds = 2000, .nextByteMilliseconds = 1000});
    if (readings)
        line.write(bpm25Finish);
    else if (!reply.isEmpty())
        failDamagedReply();
    return readings;
}

class Bpm25Simulator : public MemorySimulator {
public:
    using MemorySimulator::MemorySimulator;

    QByteArray exchange(const QByteArray& received, double) override
    {
        m_received = (m_received + received).right(64);
        if (!m_received.contains(bpm25Request))
            return {};
        m_received.clear();
        beginDownload();
        QByteArray reply = bpm25Header + static_cast<char>(memory().size());
        std::array<int, 2> positions{};
        for (const auto& [pressure, pulse, irregular, user, date, time] : memory())
            reply += byteArray({user, ++positions[user - 1], 0, pressure.systolic, 0, pressure.diastolic, 0, pulse,
                                date.month(), date.day(), date.year() >> 8, date.year(), time.hour(), time.minute()});
        return reply + byteArray({bpm25Checksum(bytesOf(reply))});
    }

private:
    QByteArray m_received;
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
