// The Veroval duo control takes text commands between STX and ETX, acknowledges them, and answers an ENQ.
#include "core/base/text/text.h"
#include "devices/drivers/cuff_talk.h"
#include "devices/drivers/drivers.h"

#include <QRegularExpression>

namespace nico {
namespace {

constexpr int duoLead = 5, duoRecordSize = 25;

QByteArray duoCommand(const QByteArray& text)
{
    return '\x02' + text + '\x03';
}

/// Which value of each flag means trouble is unknown, so none is read.
CuffReading parseDuoRecord(const QString& record, int user)
{
    const auto number = [&](int start) { return record.mid(start, 3).toInt(); };
    return checkedRecord({{number(11), number(14)},
                          number(17),
                          false,
                          user,
                          QDate::fromString(u"20"_s + record.left(6), u"yyyyMMdd"),
                          QTime::fromString(record.mid(6, 4), u"HHmm")});
}

std::optional<std::vector<CuffReading>> downloadDuo(Transport& line, const Progress& progress)
{
    const CuffTalk talk{line, progress};
    const auto query = [&](const QByteArray& command, int size) -> std::optional<QString> {
        const QByteArray acknowledgement = talk.ask(duoCommand(command), 1);
        if (acknowledgement.isEmpty())
            return std::nullopt;
        if (acknowledgement != "\x06")
            failDamagedReply();
        const QByteArray reply = talk.demand("\x05", duoLead + size);
        // What follows the data is unknown, and must not pass for the next answer.
        for (int reads = 0; reads < 20 && !line.read(std::chrono::milliseconds(100)).isEmpty();)
            ++reads;
        return QString::fromLatin1(reply.mid(duoLead, size));
    };
    std::vector<CuffReading> readings;
    for (const int user : {1, 2}) {
        const auto counted = query("?MRN" + QByteArray::number(user), 3);
        if (!counted)
            return std::nullopt;
        bool isNumber = false;
        const int count = counted->toInt(&isNumber);
        if (!isNumber || count < 0 || count > 100)
            failDamagedReply();
        const QString records =
            count == 0 ? QString()
                       : query("?MDR" + QByteArray::number(user) + 'A', count * duoRecordSize).value_or(QString());
        for (int i = 0; i < count; ++i)
            readings.push_back(parseDuoRecord(records.mid(i * duoRecordSize, duoRecordSize), user));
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
        m_heard = (m_heard + received).right(16);
        if (received.endsWith('\x05'))
            return "\x02????" + m_reply + '\x03';
        const auto match = command.match(QString::fromLatin1(m_heard));
        if (received.isEmpty() || !match.hasMatch())
            return {};
        if (match.captured(1) + match.captured(2) == u"RN1")
            beginDownload();
        QString records;
        for (const CuffReading& reading : memory())
            if (reading.user == match.captured(2).toInt())
                records += reading.date.toString(u"yyMMdd") + reading.time.toString(u"HHmm") +
                           QString::asprintf("0%03d%03d%03d00000", reading.pressure.systolic,
                                             reading.pressure.diastolic, reading.pulse);
        m_reply = match.captured(1) == u"DR"
                      ? records.toLatin1()
                      : QByteArray::number(records.size() / duoRecordSize).rightJustified(3, '0');
        return "\x06";
    }

private:
    QByteArray m_heard;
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
