#include "devices/oximeter_link.h"

#include "core/base/text/text.h"

namespace nico {

OximeterLink::OximeterLink(Device device) : m_device(std::move(device))
{
    open();
    m_clock.start();
}

OximeterLink::~OximeterLink()
{
    try {
        if (m_line && !m_decoder->stopCommand().isEmpty())
            m_line->write(m_decoder->stopCommand());
    } catch (const Error&) {
        // A device that is gone need not be stopped.
    }
}

void OximeterLink::open()
{
    m_line = m_device.connect();
    m_decoder = m_device.driver->makeDecoder();
}

OximeterLink::Received OximeterLink::listen()
try {
    if (m_isFlooded)
        fail(ErrorKind::DeviceData, tr("The port sends more than %1 bytes a second, which no oximeter does. Check the "
                                       "choice of device.")
                                        .arg(formatNumber(maxDeviceBytesPerSecond)));
    if (!m_line)
        open();
    for (const QByteArray& message : m_decoder->commandsDue(time()))
        m_line->write(message);
    const QByteArray bytes = m_line->read(std::chrono::milliseconds(static_cast<int>(100 / m_device.speed)));
    m_totalBytes += bytes.size();
    m_isFlooded = static_cast<double>(m_totalBytes) > maxDeviceBytesPerSecond * (time() + 1);
    Received received{m_decoder->feed(bytes), m_decoder->takeWave()};
    m_bytesSinceReading = received.readings.empty() ? m_bytesSinceReading + bytes.size() : 0;
    return received;
} catch (const Error&) {
    m_line.reset();
    throw;
}

QString OximeterLink::describeSilence() const
{
    if (isRefused())
        return m_decoder->refusal();
    const Driver& driver = *m_device.driver;
    constexpr int maxStrayBytes = 12;
    return m_bytesSinceReading > maxStrayBytes ? tr("Data comes from the port, but not as the %1 sends it. Check the "
                                                    "choice of device and the speed. %2")
                                                     .arg(driver.name, driver.silenceAdvice)
                                               : tr("The oximeter is silent. %1").arg(driver.silenceAdvice);
}

Device identify(const Device& device, const Progress& progress)
{
    constexpr double secondsPerGeneration = 3.5;
    if (device.driver->generations.isEmpty())
        return device;
    bool gotBytes = false;
    std::exception_ptr openError;
    for (const Device& generation : device.generations) {
        try {
            OximeterLink link(generation);
            while (link.time() < secondsPerGeneration) {
                progress.throwIfCancelled();
                if (!link.listen().readings.empty() || link.isRefused())
                    return generation;
            }
            gotBytes |= link.hasUndecodedBytes();
        } catch (const Error& error) {
            // That port may be another device's.
            if (error.kind() != ErrorKind::NoDevice)
                throw;
            openError = std::current_exception();
        }
    }
    if (openError)
        std::rethrow_exception(openError);
    fail(ErrorKind::DeviceData, (gotBytes ? tr("Data comes from the port, but not from any generation of this "
                                               "oximeter. Check the choice of device. %1")
                                          : tr("The oximeter is silent. %1"))
                                    .arg(device.driver->silenceAdvice));
}

} // namespace nico
