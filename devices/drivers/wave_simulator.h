#pragma once

#include "core/numeric/pulse/simulated_wave.h"
#include "core/records/simulated/simulated_patient.h"
#include "devices/drivers/driver.h"

namespace nico {

/// An oximeter that sends a frame for each point of its wave. The finger goes in during the third second.
class WaveSimulator : public Simulator {
public:
    QByteArray exchange(const QByteArray& received, double seconds) final;

protected:
    struct Tick {
        /// Of this frame within its second.
        int index;
        bool hasFinger;
        /// The pulse wave, from 0 to 1.
        double pleth;
        int spo2;
        int pulse;
        int piHundredths;
    };

    WaveSimulator(const SimulatedPatient& patient, int rate)
        : m_patient(patient), m_wave(rate, patient.usualPulse()), m_rate(rate)
    {
    }

    virtual QByteArray frameFor(const Tick& tick) = 0;
    /// Looks for commands with `takeCommand`, and returns the reply.
    virtual QByteArray handleCommands() { return {}; }
    /// Removes these bytes from what was received, and says whether they were there.
    bool takeCommand(const QByteArray& command);
    /// Of the frame or the command at hand.
    [[nodiscard]] double second() const { return 1.0 * m_framesSent / m_rate; }

private:
    SimulatedPatient m_patient;
    SimulatedWave m_wave;
    VitalValues m_values;
    QByteArray m_received;
    int m_rate;
    int m_framesSent = 0;
};

} // namespace nico
