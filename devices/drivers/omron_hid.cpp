// Omron's memory is read 40 bytes at a time over HID. It holds 14-byte records: user 1's, and then user 2's.
#include "core/base/sequence.h"
#include "core/base/text/text.h"
#include "devices/drivers/cuff_talk.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"

namespace nico {
namespace {

constexpr int omronFirstAddress = 0x02AC, omronBlock = 40, omronRecordSize = 14, omronHeader = 7;

QByteArray omronCommand(int action, int address, int size)
{
    const QByteArray body = arrayOf({8, action, 0, address >> 8, address, size, 0});
    return '\x02' + body + std::accumulate(body.begin(), body.end(), '\0', std::bit_xor<char>());
}

CuffReading parseOmronRecord(Bytes record, int user)
{
    const int day = record[4] << 8 | record[5], clock = record[6] << 8 | record[7];
    return checkedRecord({{record[1] + 25, record[0]},
                          record[3],
                          (day & 0x4000) != 0,
                          user,
                          QDate(2000 + record[2], day >> 10 & 15, day >> 5 & 31),
                          QTime(day & 31, clock >> 6 & 63, std::min(clock & 63, 59))});
}

template <int recordsPerUser>
std::optional<std::vector<CuffReading>> downloadOmron(Transport& line, const Progress& progress)
{
    const CuffTalk talk{line, progress};
    if (talk.ask(omronCommand(0, 0, 0x10), 1).isEmpty())
        return std::nullopt;
    QByteArray memory;
    while (memory.size() < 2 * recordsPerUser * omronRecordSize)
        memory += talk.demand(omronCommand(1, omronFirstAddress + sizeOf(memory), omronBlock), omronHeader + omronBlock)
                      .mid(omronHeader, omronBlock);
    (void)talk.ask(omronCommand(0x0F, 0, 0), 1);
    std::vector<CuffReading> readings;
    for (int slot = 0; slot < 2 * recordsPerUser; ++slot)
        if (const Bytes record = bytesOf(memory).subspan(slot * omronRecordSize, omronRecordSize); record[0] != 0xFF)
            readings.push_back(parseOmronRecord(record, 1 + slot / recordsPerUser));
    return readings;
}

/// Its replies' headers are zeros, since the real ones are unknown.
template <int recordsPerUser>
class OmronSimulator : public MemorySimulator {
public:
    using MemorySimulator::MemorySimulator;

    QByteArray exchange(const QByteArray& received, double) override
    {
        const Bytes command = bytesOf(received);
        if (command.size() != 9 || received != omronCommand(command[2], command[4] << 8 | command[5], command[6]))
            return {};
        if (command[2] == 0)
            beginDownload();
        QByteArray image(2 * recordsPerUser * omronRecordSize, '\xFF');
        std::array nextSlots{0, recordsPerUser};
        for (const auto& [pressure, pulse, irregular, user, date, time] : memory()) {
            const int day = date.month() << 10 | date.day() << 5 | time.hour(),
                      clock = time.minute() << 6 | time.second();
            image.replace(omronRecordSize * nextSlots[user - 1]++, 8,
                          arrayOf({pressure.diastolic, pressure.systolic - 25, date.year() - 2000, pulse, day >> 8, day,
                                   clock >> 8, clock}));
        }
        const QByteArray data =
            command[2] == 1 ? image.mid((command[4] << 8 | command[5]) - omronFirstAddress, omronBlock) : QByteArray();
        return (QByteArray(omronHeader, '\0') + data).leftJustified(64, '\0');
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
