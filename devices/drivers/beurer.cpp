// Beurer BM 58 and BM 65: one-byte commands and no checksum. Over HID a record lacks its leading status byte.
#include "core/base/sequence.h"
#include "core/base/text/text.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/cuff_protocol.h"
#include "devices/drivers/drivers.h"

#include <thread>

namespace nico {
namespace {

constexpr int beurerHello = 0xAA, beurerName = 0xA4, beurerCount = 0xA2, beurerRecord = 0xA3;
constexpr int beurerFinish = 0xF7, beurerClose = 0xF6;
/// Between those two, a driver that is known to work waits at least 40 ms.
constexpr std::chrono::milliseconds beurerFinishPause{50};
constexpr int beurerHelloReply = 0x55, beurerRecordStatus = 0xAC, beurerNoSuchRecord = 0xA9;
constexpr int beurerPressureOffset = 25, beurerNameSize = 32, beurerRecordSize = 9, beurerReportSize = 8;
/// Over HID the name comes in parts, one for each command from `beurerName` on.
constexpr int beurerNameParts = beurerNameSize / beurerReportSize;

/// Over HID the top bit of the day means user 2, and that of the year an irregular beat. No serial model is known to
/// set them, so there they make the date impossible.
CuffReading parseBeurerRecord(Bytes record, bool isHid)
{
    const int flag = isHid ? topBit : 0, day = record[4], year = record[7];
    const int user = day & flag ? 2 : 1;
    return {.pressure = {record[0] + beurerPressureOffset, record[1] + beurerPressureOffset},
            .pulse = record[2],
            .irregular = (year & flag) != 0,
            .user = isHid ? user : 0,
            .date = QDate(2000 + (year & ~flag), record[3], day & ~flag),
            .time = QTime(record[5], record[6])};
}

template <bool isHid>
std::optional<std::vector<CuffReading>> downloadBeurer(Transport& line, const Progress& progress)
{
    const CuffChannel channel{line, progress};
    const auto command = [](std::initializer_list<int> bytes) {
        constexpr char reportNumber = 0, padding = '\xF4';
        return isHid ? reportNumber + byteArray(bytes).leftJustified(beurerReportSize, padding) : byteArray(bytes);
    };
    const auto request = [&](std::initializer_list<int> bytes, int serialSize) {
        const int size = isHid ? beurerReportSize : serialSize;
        QByteArray reply = channel.request(command(bytes), size);
        if (reply.size() != size)
            failDamagedReply();
        return reply;
    };
    const QByteArray helloReply = channel.tryRequest(command({beurerHello}), isHid ? beurerReportSize : 1);
    if (helloReply.isEmpty())
        return std::nullopt;
    if (!isHid && helloReply != byteArray({beurerHelloReply}))
        failDamagedReply();
    for (int part = 0; part < (isHid ? beurerNameParts : 1); ++part)
        request({beurerName + part}, beurerNameSize);

    std::vector<CuffReading> readings;
    const int count = bytesOf(request({beurerCount}, 1))[0];
    for (int number = 1; number <= count; ++number) {
        const QByteArray reply = request({beurerRecord, number}, beurerRecordSize);
        readings.push_back(parseBeurerRecord(bytesOf(reply).subspan(isHid ? 0 : 1), isHid));
    }
    if (isHid) {
        line.write(command({beurerFinish}));
        std::this_thread::sleep_for(beurerFinishPause);
        line.write(command({beurerClose}));
    }
    return readings;
}

template <bool isHid>
class BeurerSimulator : public MemorySimulator {
public:
    using MemorySimulator::MemorySimulator;

    QByteArray exchange(const QByteArray& received, double) override
    {
        m_received += received.mid(isHid ? 1 : 0);
        if (m_received.isEmpty() || m_received == byteArray({beurerRecord}))
            return {};
        const QByteArray reply = replyTo(bytesOf(m_received));
        m_received.clear();
        return isHid && !reply.isEmpty() ? reply.right(beurerReportSize).leftJustified(beurerReportSize, '\0') : reply;
    }

private:
    QByteArray replyTo(Bytes command)
    {
        if (command[0] == beurerHello) {
            beginDownload();
            return byteArray({beurerHelloReply});
        }
        if (command[0] == beurerCount)
            return byteArray({sizeOf(memory())});
        if (command[0] >= beurerName && command[0] < beurerName + beurerNameParts)
            return QByteArray("Simulated").leftJustified(beurerNameSize);
        if (command[0] != beurerRecord)
            return {};
        if (command[1] < 1 || command[1] > memory().size())
            return byteArray({beurerNoSuchRecord});
        const auto& [pressure, pulse, irregular, user, date, time] = memory()[command[1] - 1];
        const int userFlag = isHid && user == 2 ? topBit : 0;
        return byteArray({beurerRecordStatus, pressure.systolic - beurerPressureOffset,
                          pressure.diastolic - beurerPressureOffset, pulse, date.month(), date.day() | userFlag,
                          time.hour(), time.minute(), date.year() - 2000});
    }

    QByteArray m_received;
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
