#pragma once

#include "devices/drivers/driver.h"

#include <thread>

namespace nico::test {

/// A simulator at the far end of a pseudo-terminal, which the real libserialport opens as a serial port.
/// Its time starts when the port is first opened.
class PtyDevice {
public:
    PtyDevice(std::unique_ptr<Simulator> simulator, double speed);
    ~PtyDevice() { unplug(); }

    [[nodiscard]] const QString& port() const { return m_port; }
    void unplug() { m_thread = {}; }

private:
    QString m_port;
    std::jthread m_thread;
};

/// Sends `bytesAt(second)` once a second, and ignores what it receives.
std::unique_ptr<Simulator> scripted(std::function<QByteArray(int)> bytesAt);

/// Each is stamped a second after the last, as a running monitor's are. A missing value becomes dashes.
QByteArray masimoLine(double spo2, double pulse, const char* flags = "000800");

/// The driver's own simulator, playing a non-smoker.
std::unique_ptr<Simulator> simulatorOf(const Driver& driver);

} // namespace nico::test
