// Beurer BM 58 and BM 65: one-byte commands and no checksum. Over HID a record lacks its leading status byte.
#include "core/base/sequence.h"
#include "core/base/text/text.h"
#include "devices/drivers/cuff_talk.h"
#include "devices/drivers/drivers.h"
#include "devices/drivers/framed_decoder.h"

namespace nico {
namespace {

constexpr int beurerHello = 0xAA, beurerName = 0xA4, beurerCount = 0xA2, beurerRecord = 0xA3, beurerOffset = 25;

template <bool isHid>
std::optional<std::vector<CuffReading>> downloadBeurer(Transport& line, const Progress& progress)
{
    const CuffTalk talk{line, progress};
    const auto command = [](std::initializer_list<int> bytes) {
        return isHid ? '\0' + arrayOf(bytes).leftJustified(8, '\xF4') : arrayOf(bytes);
    };
    const auto demand = [&](std::initializer_list<int> bytes, int serialSize) {
        QByteArray reply = talk.demand(command(bytes), isHid ? 8 : serialSize);
        if (!isHid && reply.size() != serialSize)
            failDamagedReply();
        return reply;
    };
    const QByteArray greeting = talk.ask(command({beurerHello}), isHid ? 8 : 1);
    if (greeting.isEmpty())
        return std::nullopt;
    if (!isHid && greeting != "\x55")
        failDamagedReply();
    for (int part = 0; part < (isHid ? 4 : 1); ++part)
        demand({beurerName + part}, 32);

    std::vector<CuffReading> readings;
    const int count = bytesOf(demand({beurerCount}, 1))[0];
    for (int number = 1; number <= count; ++number) {
        const QByteArray reply = demand({beurerRecord, number}, 9);
        const Bytes record = bytesOf(reply).subspan(isHid ? 0 : 1);
        readings.push_back(checkedRecord({{record[0] + beurerOffset, record[1] + beurerOffset},
                                          record[2],
                                          false,
                                          0,
                                          QDate(2000 + record[7], record[3], record[4]),
                                          QTime(record[5], record[6])}));
    }
    if (isHid)
        for (const int goodbye : {0xF7, 0xF6})
            line.write(command({goodbye}));
    return readings;
}

template <bool isHid>
class BeurerSimulator : public MemorySimulator {
public:
    using MemorySimulator::MemorySimulator;

    QByteArray exchange(const QByteArray& received, double) override
    {
        m_heard += received.mid(isHid ? 1 : 0);
        if (m_heard.isEmpty() || m_heard == arrayOf({beurerRecord}))
            return {};
        const QByteArray reply = replyTo(bytesOf(std::exchange(m_heard, {})));
        return isHid && !reply.isEmpty() ? reply.right(8).leftJustified(8, '\0') : reply;
    }

private:
    QByteArray replyTo(Bytes command)
    {
        if (command[0] == beurerHello) {
            beginDownload();
            return "\x55";
        }
        if (command[0] == beurerCount)
            return arrayOf({sizeOf(memory())});
        if (command[0] != beurerRecord)
            return command[0] >= beurerName && command[0] < beurerName + 4 ? QByteArray("Simulated").leftJustified(32)
                                                                           : QByteArray();
        if (command[1] < 1 || command[1] > memory().size())
            return "\xA9";
        const auto& [pressure, pulse, irregular, user, date, time] = memory()[command[1] - 1];
        return arrayOf({0xAC, pressure.systolic - beurerOffset, pressure.diastolic - beurerOffset, pulse, date.month(),
                        date.day(), time.hour(), time.minute(), date.year() - 2000});
    }

    QByteArray m_heard;
};

} // namespace

std::array<Driver, 2> beurerDrivers()
{
    const QString advice = tr("Switch the monitor on and press MEM, or type the reading.");
    return {{{.id = u"beurer-serial"_s,
              .name = tr("Beurer BM 65, BM 58 (serial)"),
              .kind = DeviceKind::Cuff,
              .baud = 4800,
              .silenceAdvice = advice,
              .simulate = makeSimulator<BeurerSimulator<false>>,
              .download = downloadBeurer<false>},
             {.id = u"beurer-hid"_s,
              .name = u"Beurer BM 58 (USB HID)"_s,
              .kind = DeviceKind::Cuff,
              .baud = portsOwnBaud,
              .link = Link::Hid,
              .usb = {0x0c45, 0x7406},
              .silenceAdvice = advice,
              .simulate = makeSimulator<BeurerSimulator<true>>,
              .download = downloadBeurer<true>}}};
}

} // namespace nico
