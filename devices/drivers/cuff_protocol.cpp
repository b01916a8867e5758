#include "devices/drivers/cuff_protocol.h"

#include "core/base/text/dates.h"
#include "core/base/text/text.h"

#include <QDeadlineTimer>

namespace nico {

QByteArray CuffChannel::requestUntil(const QByteArray& command,
                                     const std::function<bool(const QByteArray&)>& isComplete,
                                     ReplyTimeouts timeouts) const
{
    line.write(command);
    QByteArray reply;
    QDeadlineTimer timeout(timeouts.firstByteMilliseconds);
    while (!isComplete(reply) && !timeout.hasExpired()) {
        progress.throwIfCancelled();
        if (const QByteArray chunk = line.read(std::chrono::milliseconds(50)); !chunk.isEmpty()) {
            reply += chunk;
            timeout.setRemainingTime(timeouts.nextByteMilliseconds);
        }
    }
    return reply;
}

QByteArray CuffChannel::tryRequest(const QByteArray& command, int size) const
{
    return requestUntil(command, [size](const QByteArray& reply) { return reply.size() >= size; });
}

QByteArray CuffChannel::request(const QByteArray& command, int size) const
{
    QByteArray reply = tryRequest(command, size);
    if (reply.size() < size)
        failDamagedReply();
    return reply;
}

void failDamagedReply()
{
    fail(ErrorKind::DeviceData, tr("The monitor's reply was damaged, or it is another model than the one chosen. Check "
                                   "the choice and the cable."));
}

MemorySimulator::MemorySimulator(const SimulatedPatient& patient)
{
    const auto taken = [](BloodPressure pressure, int pulse, int user, const QDateTime& when) {
        return CuffReading{
            .pressure = pressure, .pulse = pulse, .user = user, .date = when.date(), .time = when.time()};
    };
    m_memory = {taken({141, 88}, 77, 1, now().addSecs(-3600)), taken({118, 74}, 66, 2, now().addDays(-1))};
    m_newReading = taken(patient.pressure(), patient.usualPulse(), 1, now());
}

void MemorySimulator::beginDownload()
{
    if (++m_downloads == 2)
        m_memory.insert(m_memory.begin(), m_newReading);
}

} // namespace nico
