// The Veroval duo control takes text commands between STX and ETX, acknowledges them, and answers an ENQ.
#include "core/base/text/text.h"
#include "devices/drivers/bytes.h"
#include "devices/drivers/cuff_protocol.h"
#include "devices/drivers/drivers.h"

#include <QRegularExpression>

namespace nico {
namespace {

constexpr int duoHeaderSize = 5, duoCountDigits = 3, duoRecordSize = 25, duoMaxRecords = 100;

/// The `size` characters of data in the reply; empty if the monitor is silent.
std::optional<QString> queryDuo(const CuffChannel& channel, const QByteArray& command, int size)
{
    const QByteArray acknowledgement = channel.tryRequest(ascii::stx + command + ascii::etx, 1);
    if (acknowledgement.isEmpty())
        return std::nullopt;
    if (acknowledgement != byteArray({ascii::ack}))
        failDamagedReply();
    const QByteArray reply = channel.request(byteArray({ascii::enq}), duoHeaderSize + size);
    // What follows the data is unknown, and must not pass for the next reply.
    constexpr int maxDrainingReads = 20;
    for (int reads = 0; reads < maxDrainingReads; ++reads)
        if (channel.line.read(std::chrono::milliseconds(100)).isEmpty())
            break;
    return QString::fromLatin1(reply.mid(duoHeaderSize, size));
}

/// Which value of each flag means trouble is unknown, so none is read.
CuffReading parseDuoRecord(const QString& record, int user)
{
    const auto number = [&](int start) { return record.mid(start, 3).toInt(); };
    return {.pressure = {number(11), number(14)},
            .pulse = number(17),
            .user = user,
            .date = QDate::fromString(u"20"_s + record.left(6), u"yyyyMMdd"),
            .time = QTime::fromString(record.mid(6, 4), u"HHmm")};
}

std::optional<std::vector<CuffReading>> downloadDuo(Transport& line, const Progress& progress)
{
    const CuffChannel channel{line, progress};
    std::vector<CuffReading> readings;
    for (const int user : {1, 2}) {
        const auto countText = queryDuo(channel, "?MRN" + QByteArray::number(user), duoCountDigits);
        if (!countText)
            return std::nullopt;
        bool isNumber = false;
        const int count = countText->toInt(&isNumber);
        if (!isNumber || count < 0 || count > duoMaxRecords)
            failDamagedReply();
        if (count == 0)
            continue;
        const auto records = queryDuo(channel, "?MDR" + QByteArray::number(user) + 'A', count * duoRecordSize);
        if (!records)
            failDamagedReply();
        for (int i = 0; i < count; ++i)
            readings.push_back(parseDuoRecord(records->mid(i * duoRecordSize, duoRecordSize), user));
    }
    return readings;
}

/// The five bytes before its data are made up, since the real ones are unknown.
class DuoSimulator : public MemorySimulator {
public:
    using MemorySimulator::MemorySimulator;

    QByteArray exchange(const QByteArray& received, double) override
    {
        static const QRegularExpression command(uR"(\x02\?M(RN|DR)([12])A?\x03$)"_s);
        m_received = (m_received + received).right(16);
        if (received.endsWith(ascii::enq))
            return ascii::stx + QByteArray("????") + m_reply + ascii::etx;
        const auto match = command.match(QString::fromLatin1(m_received));
        if (received.isEmpty() || !match.hasMatch())
            return {};
        const bool wantsCount = match.captured(1) == u"RN";
        const int user = match.captured(2).toInt();
        if (wantsCount && user == 1)
            beginDownload();
        QString records;
        for (const CuffReading& reading : memory())
            if (reading.user == user)
                records += reading.date.toString(u"yyMMdd") + reading.time.toString(u"HHmm") +
                           QString::asprintf("0%03d%03d%03d00000", reading.pressure.systolic,
                                             reading.pressure.diastolic, reading.pulse);
        m_reply = wantsCount ? QByteArray::number(records.size() / duoRecordSize).rightJustified(duoCountDigits, '0')
                             : records.toLatin1();
        return byteArray({ascii::ack});
    }

private:
    QByteArray m_received;
    QByteArray m_reply;
};

} // namespace

Driver verovalDuoDriver()
{
    return {.id = u"veroval-duo"_s,
            .name = u"Veroval duo control"_s,
            .kind = DeviceKind::Cuff,
            .baud = portsOwnBaud,
            .silenceAdvice = tr("Check that the cable carries data and does not only charge, or type the reading."),
            .simulate = makeSimulator<DuoSimulator>,
            .download = downloadDuo};
}

} // namespace nico
