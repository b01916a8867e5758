// Omron's memory is read 40 bytes at a time over HID. It holds 14-byte records: user 1's, and then user 2's.
#include "core/base/sequence.h"
#include "core/base/text/text.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/cuff_protocol.h"
#include "devices/drivers/drivers.h"

namespace nico {
namespace {

constexpr int omronBegin = 0x00, omronRead = 0x01, omronFinish = 0x0F;
constexpr int omronFirstAddress = 0x02AC, omronBlockSize = 40, omronRecordSize = 14, omronHeaderSize = 7;
constexpr int omronLengthOffset = 1, omronReportSize = 64;
constexpr int omronUsers = 2, omronSystolicOffset = 25, omronEmptySlot = 0xFF;

struct BitField {
    int lowestBit;
    int bits;

    [[nodiscard]] int read(int word) const { return word >> lowestBit & ((1 << bits) - 1); }
    [[nodiscard]] int write(int value) const { return value << lowestBit; }
};
// Of a record's bytes 4 and 5, and of 6 and 7.
constexpr BitField omronIrregular{14, 1}, omronMonth{10, 4}, omronDay{5, 5}, omronHour{0, 5};
constexpr BitField omronMinute{6, 6}, omronSecond{0, 6};

QByteArray omronCommand(int action, int address, int size)
{
    constexpr int length = 8;
    const QByteArray body = byteArray({length, action, 0, address >> 8, address, size, 0});
    return '\x02' + body + std::accumulate(body.begin(), body.end(), '\0', std::bit_xor<char>());
}

CuffReading parseOmronRecord(Bytes record, int user)
{
    const int day = bigEndian16(record, 4), clock = bigEndian16(record, 6);
    return {.pressure = {record[1] + omronSystolicOffset, record[0]},
            .pulse = record[3],
            .irregular = omronIrregular.read(day) != 0,
            .user = user,
            .date = QDate(2000 + record[2], omronMonth.read(day), omronDay.read(day)),
            .time = QTime(omronHour.read(day), omronMinute.read(clock), std::min(omronSecond.read(clock), 59))};
}

/// A reply is one report. It is unknown what its length counts besides the block, and what else its header holds.
QByteArray requestOmronBlock(const CuffChannel& channel, int address)
{
    const QByteArray report = channel.request(omronCommand(omronRead, address, omronBlockSize), 1);
    if (report.size() < omronHeaderSize + omronBlockSize || report.size() > omronReportSize)
        failDamagedReply();
    if (const int length = bytesOf(report)[omronLengthOffset]; length < omronBlockSize || length > omronReportSize)
        failDamagedReply();
    return report.mid(omronHeaderSize, omronBlockSize);
}

/// No checksum is known, so it is read twice. That shows a changed byte, and a reply to an earlier command.
QByteArray readOmronBlock(const CuffChannel& channel, int address)
{
    QByteArray block = requestOmronBlock(channel, address);
    if (block != requestOmronBlock(channel, address))
        failDamagedReply();
    return block;
}

template <int recordsPerUser>
std::optional<std::vector<CuffReading>> downloadOmron(Transport& line, const Progress& progress)
{
    const CuffChannel channel{line, progress};
    if (channel.tryRequest(omronCommand(omronBegin, 0, 0x10), 1).isEmpty())
        return std::nullopt;
    QByteArray memory;
    while (memory.size() < omronUsers * recordsPerUser * omronRecordSize)
        memory += readOmronBlock(channel, omronFirstAddress + sizeOf(memory));
    channel.tryRequest(omronCommand(omronFinish, 0, 0), 1);
    std::vector<CuffReading> readings;
    for (int slot = 0; slot < omronUsers * recordsPerUser; ++slot) {
        const Bytes record = bytesOf(memory).subspan(slot * omronRecordSize, omronRecordSize);
        if (record[0] != omronEmptySlot)
            readings.push_back(parseOmronRecord(record, 1 + slot / recordsPerUser));
    }
    return readings;
}

/// Its replies' headers are zeros but for a length, since the real ones are unknown.
template <int recordsPerUser>
class OmronSimulator : public MemorySimulator {
public:
    using MemorySimulator::MemorySimulator;

    QByteArray exchange(const QByteArray& received, double) override
    {
        constexpr int commandSize = 9;
        if (received.size() != commandSize)
            return {};
        const Bytes command = bytesOf(received);
        const int action = command[2], address = bigEndian16(command, 4), size = command[6];
        if (received != omronCommand(action, address, size))
            return {};
        if (action == omronBegin)
            beginDownload();
        QByteArray reply(omronHeaderSize, '\0');
        if (action == omronRead)
            reply += memoryImage().mid(address - omronFirstAddress, omronBlockSize);
        reply[omronLengthOffset] = static_cast<char>(reply.size());
        return reply.leftJustified(omronReportSize, '\0');
    }

private:
    [[nodiscard]] QByteArray memoryImage() const
    {
        QByteArray image(omronUsers * recordsPerUser * omronRecordSize, static_cast<char>(omronEmptySlot));
        std::array nextSlots{0, recordsPerUser};
        for (const auto& [pressure, pulse, irregular, user, date, time] : memory()) {
            const int day = omronMonth.write(date.month()) | omronDay.write(date.day()) | omronHour.write(time.hour());
            const int clock = omronMinute.write(time.minute()) | omronSecond.write(time.second());
            const QByteArray record = byteArray({pressure.diastolic, pressure.systolic - omronSystolicOffset,
                                                 date.year() - 2000, pulse, day >> 8, day, clock >> 8, clock});
            image.replace(omronRecordSize * nextSlots[user - 1]++, record.size(), record);
        }
        return image;
    }
};

template <int recordsPerUser>
Driver omronDriver(const QString& id, const QString& name)
{
    return {.id = id,
            .name = name,
            .kind = DeviceKind::Cuff,
            .baud = portsOwnBaud,
            .link = Link::Hid,
            .usb = {0x0590, 0x0090},
            .silenceAdvice = tr("Press START/STOP on the monitor and try again, or type the reading."),
            .simulate = makeSimulator<OmronSimulator<recordsPerUser>>,
            .download = downloadOmron<recordsPerUser>};
}

} // namespace

std::array<Driver, 2> omronDrivers()
{
    return {omronDriver<100>(u"omron-7322u"_s, u"Omron HEM-7322U (M6 Comfort IT, M500 IT)"_s),
            omronDriver<60>(u"omron-7131u"_s, u"Omron HEM-7131U (M3 IT, M400 IT)"_s)};
}

} // namespace nico
