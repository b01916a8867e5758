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
        if (m_line && !m_decoder->farewell().isEmpty())
            m_line->write(m_decoder->farewell());
    } catch (const Error&) {
        // A device that is gone needs no goodbye.
    }
}

void OximeterLink::open()
{
    m_line = m_device.connect();
    m_decoder = m_device.driver->makeDecoder();
}

OximeterLink::Heard OximeterLink::listen()
try {
    if (m_isFlooded)
        fail(ErrorKind::DeviceData, tr("The port sends more than %1 bytes a second, which no oximeter does. Check the "
                                       "choice of device.")
                                        .arg(formatNumber(mostDeviceBytesPerSecond)));
    if (!m_line)
        open();
    for (const QByteArray& message : m_decoder->toSend(time()))
        m_line->write(message);
    const QByteArray bytes = m_line->read(std::chrono::milliseconds(static_cast<int>(100 / m_device.speed)));
    m_isFlooded = static_cast<double>(m_bytesInAll += bytes.size()) > mostDeviceBytesPerSecond * (time() + 1);
    Heard heard{m_decoder->feed(bytes), m_decoder->takeWave()};
    m_bytesSinceReading = heard.readings.empty() ? m_bytesSinceReading + bytes.size() : 0;
    return heard;
} catch (const Error&) {
    m_line.reset();
    throw;
}

QString OximeterLink::describeSilence() const
{
    const Driver& driver = *m_device.driver;
    constexpr int strayBytes = 12;
    return m_bytesSinceReading > strayBytes ? tr("Data comes from the port, but not as the %1 sends it. Check the "
                                                 "choice of device and the speed. %2")
                                                  .arg(driver.name, driver.silenceAdvice)
                                            : tr("The oximeter is silent. %1").arg(driver.silenceAdvice);
}

Device identify(const Device& device, const Progress& progress)
{
    constexpr double secondsEach = 3.5;
    if (device.driver->generations.isEmpty())
        return device;
    bool heardBytes = false;
    std::exception_ptr unopened;
    for (const Device& generation : device.generations) {
        try {
            OximeterLink link(generation);
            while (link.time() < secondsEach) {
                progress.throwIfCancelled();
                if (!link.listen().readings.empty())
                    return generation;
            }
            heardBytes |= link.hearsBytes();
        } catch (const Error& error) {
            // That port may be another device's.
            if (error.kind() != ErrorKind::NoDevice)
                throw;
            unopened = std::current_exception();
        }
    }
    if (unopened)
        std::rethrow_exception(unopened);
    fail(ErrorKind::DeviceData, (heardBytes ? tr("Data comes from the port, but not from any generation of this "
                                                 "oximeter. Check the choice of device. %1")
                                            : tr("The oximeter is silent. %1"))
                                    .arg(device.driver->silenceAdvice));
}

} // namespace nico
