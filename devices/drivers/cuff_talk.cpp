#include "devices/drivers/cuff_talk.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

#include <QElapsedTimer>

namespace nico {

QByteArray CuffTalk::ask(const QByteArray& request, int size) const
{
    constexpr int patienceMilliseconds = 1500;
    line.write(request);
    QByteArray reply;
    QElapsedTimer silence;
    for (silence.start(); reply.size() < size && !silence.hasExpired(patienceMilliseconds);) {
        progress.throwIfCancelled();
        if (const QByteArray piece = line.read(std::chrono::milliseconds(50)); !piece.isEmpty()) {
            reply += piece;
            silence.start();
        }
    }
    return reply;
}

QByteArray CuffTalk::demand(const QByteArray& request, int size) const
{
    QByteArray reply = ask(request, size);
    if (reply.size() < size)
        failDamagedReply();
    return reply;
}

void failDamagedReply()
{
    fail(ErrorKind::DeviceData, tr("The monitor's reply was damaged, or it is another model than the one chosen. Check "
                                   "the choice and the cable."));
}

CuffReading checkedRecord(const CuffReading& reading)
{
    if (!reading.pressure.isPlausible() || !reading.date.isValid() || !reading.time.isValid())
        failDamagedReply();
    return reading;
}

MemorySimulator::MemorySimulator(const SimulatedPatient& patient)
{
    const auto taken = [](BloodPressure pressure, int pulse, int user, const QDateTime& when) {
        return CuffReading{pressure, pulse, false, user, when.date(), when.time()};
    };
    m_memory = {taken({141, 88}, 77, 1, now().addSecs(-3600)), taken({118, 74}, 66, 2, now().addDays(-1))};
    m_next = taken(patient.pressure(), patient.usualPulse(), 1, now());
}

void MemorySimulator::beginDownload()
{
    if (++m_downloads == 2)
        m_memory.insert(m_memory.begin(), m_next);
}

} // namespace nico
