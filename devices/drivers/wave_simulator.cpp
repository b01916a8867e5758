#include "devices/drivers/wave_simulator.h"

namespace nico {

QByteArray WaveSimulator::exchange(const QByteArray& received, double seconds)
{
    QByteArray sent;
    for (; second() < seconds; ++m_sent) {
        if (m_sent % m_rate == 0)
            m_values = m_patient.nextSecond();
        const auto value = [&](Vital vital) { return m_values[vital].value_or(0); };
        sent += frameFor({m_sent % m_rate, second() >= 2.5, m_wave.next(value(Vital::Pulse), value(Vital::Respiration)),
                          qRound(value(Vital::Spo2)), qRound(value(Vital::Pulse)), qRound(100 * value(Vital::Pi))});
    }
    m_heard = (m_heard + received).right(256);
    return received.isEmpty() ? sent : sent + answer();
}

bool WaveSimulator::heard(const QByteArray& command)
{
    const qsizetype position = m_heard.indexOf(command);
    if (position >= 0)
        m_heard.remove(position, command.size());
    return position >= 0;
}

} // namespace nico
