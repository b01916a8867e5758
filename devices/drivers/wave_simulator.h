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
    struct Moment {
        /// Of this frame within its second.
        int index;
        bool hasFinger;
        double point;
        int spo2;
        int pulse;
        int piHundredths;
    };

    WaveSimulator(const SimulatedPatient& patient, int rate)
        : m_patient(patient), m_wave(rate, patient.usualPulse()), m_rate(rate)
    {
    }

    virtual QByteArray frameFor(const Moment& moment) = 0;
    /// Looks for commands with `heard`.
    virtual QByteArray answer() { return {}; }
    /// Whether these bytes have come since it was last asked.
    bool heard(const QByteArray& command);
    /// Of the frame or the command at hand.
    [[nodiscard]] double second() const { return 1.0 * m_sent / m_rate; }

private:
    SimulatedPatient m_patient;
    SimulatedWave m_wave;
    VitalValues m_values;
    QByteArray m_heard;
    int m_rate;
    int m_sent = 0;
};

} // namespace nico
