#pragma once

#include "devices/device.h"

#include <QElapsedTimer>

namespace nico {

/// More than the fastest serial line carries, and 25 times what any oximeter that we know sends.
inline constexpr int maxDeviceBytesPerSecond = 100'000;

/// An open oximeter: it is started and kept alive, and told to stop when this goes.
class OximeterLink {
public:
    struct Received {
        std::vector<Reading> readings;
        Wave wave;
    };

    /// Throws if the line cannot be opened.
    explicit OximeterLink(Device device);
    ~OximeterLink();
    Q_DISABLE_COPY_MOVE(OximeterLink)

    /// Waits a tenth of a second at most. Throws if the line is lost, and opens it again at the next call.
    /// Once the device has sent too fast, it always throws.
    Received listen();
    /// The device's seconds since this was made. A change of the computer's clock does not move them.
    [[nodiscard]] double time() const { return m_device.speed * 1e-9 * static_cast<double>(m_clock.nsecsElapsed()); }
    /// Why no reading comes, and what to try: it is silent, speaks another protocol, or sends what is no measurement.
    [[nodiscard]] QString describeSilence() const;
    [[nodiscard]] bool isRefused() const { return !m_decoder->refusal().isEmpty(); }
    [[nodiscard]] bool hasUndecodedBytes() const { return m_bytesSinceReading > 0; }

private:
    void open();

    Device m_device;
    std::unique_ptr<Transport> m_line;
    std::unique_ptr<OximeterDecoder> m_decoder;
    QElapsedTimer m_clock;
    qsizetype m_bytesSinceReading = 0;
    qint64 m_totalBytes = 0;
    bool m_isFlooded = false;
};

/// Of a family of generations, the first that answers; any other device as it is. Throws if none answers.
Device identify(const Device& device, const Progress& progress = {});

} // namespace nico
