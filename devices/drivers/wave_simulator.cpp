#include "devices/drivers/wave_simulator.h"

namespace nico {

QByteArray WaveSimulator::exchange(const QByteArray& received, double seconds)
{
    constexpr double fingerInSecond = 2.5;
    constexpr int keptBytes = 256;
    QByteArray sent;
    for (; second() < seconds; ++m_framesSent) {
        if (m_framesSent % m_rate == 0)
            m_values = m_patient.nextSecond();
        const auto value = [&](Vital vital) { return m_values[vital].value_or(0); };
        sent += frameFor({.index = m_framesSent % m_rate,
                          .hasFinger = second() >= fingerInSecond,
                          .pleth = m_wave.next(value(Vital::Pulse), value(Vital::Respiration)),
                          .spo2 = qRound(value(Vital::Spo2)),
                          .pulse = qRound(value(Vital::Pulse)),
                          .piHundredths = qRound(100 * value(Vital::Pi))});
    }
    m_received = (m_received + received).right(keptBytes);
    return received.isEmpty() ? sent : sent + handleCommands();
}

bool WaveSimulator::takeCommand(const QByteArray& command)
{
    const qsizetype position = m_received.indexOf(command);
    if (position >= 0)
        m_received.remove(position, command.size());
    return position >= 0;
}

} // namespace nico
